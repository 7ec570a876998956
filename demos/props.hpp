#pragma once
#include <glm/gtc/quaternion.hpp>
#include <gnomon/scene.hpp>

// What the demo's scenes share.
namespace gnomon::demos {

/// A painted surface of an sRGB colour, for the PBR or the VRML97 equation.
Material paint(Shading shading, const glm::vec3& color, float roughness);

/// Adds a lamp, with a ball that shows where it is and does not block it.
NodeId addLamp(Scene& scene, const Light& light, const Mesh& bulb, const Transform& place, NodeId parent = {});

/// Adds a node that turns about `axis` once in `seconds`, and carries its children with it.
NodeId addTurntable(Scene& scene, const glm::dvec3& position, const glm::dvec3& axis, float seconds);

/// Plays keys that are spread evenly over `seconds`, again and again.
void loop(Scene& scene, NodeId node, Property property, float seconds, const std::vector<std::vector<float>>& keys);

/// `loop`, for a node's rotation: `rotationAt` is given 0 to 1.
void loopRotation(Scene& scene, NodeId node, float seconds, const std::function<glm::dquat(double)>& rotationAt);

} // namespace gnomon::demos
