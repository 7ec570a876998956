#include "props.hpp"

#include <glm/gtc/color_space.hpp>

namespace gnomon::demos {

Material paint(Shading shading, const glm::vec3& color, float roughness) {
    if (shading != Shading::vrml) return {.baseColor = {glm::convertSRGBToLinear(color), 1.0f}, .roughness = roughness};
    const float gloss = 1.0f - roughness;
    return {
        .baseColor = {color, 1.0f}, .shading = shading, .specularColor = glm::vec3(gloss * gloss), .shininess = gloss};
}

NodeId addLamp(Scene& scene, const Light& light, const Mesh& bulb, const Transform& place, NodeId parent) {
    const glm::vec3 glow = glm::mix(light.color, glm::vec3(1.0f), 0.6f);
    const NodeId lamp = scene.add(light, place, parent);
    scene.setShapes(lamp, {{bulb, scene.addMaterial({.baseColor = {glow, 1.0f}, .shading = Shading::unlit})}});
    scene.setFlags(lamp, {.castShadows = false});
    return lamp;
}

NodeId addTurntable(Scene& scene, const glm::dvec3& position, const glm::dvec3& axis, float seconds) {
    const NodeId node = scene.addNode({.translation = position}, {}, "Turntable");
    loopRotation(scene, node, seconds,
                 [&](double lap) { return glm::angleAxis(glm::two_pi<double>() * lap, glm::normalize(axis)); });
    return node;
}

void loop(Scene& scene, NodeId node, Property property, float seconds, const std::vector<std::vector<float>>& keys) {
    Channel channel{.node = node, .property = property};
    for (const std::vector<float>& key : keys) {
        channel.times.push_back(seconds * float(channel.times.size()) / float(keys.size() - 1));
        channel.values.insert(channel.values.end(), key.begin(), key.end());
    }
    scene.addAnimation({.name = scene.name(node), .channels = {channel}});
}

void loopRotation(Scene& scene, NodeId node, float seconds, const std::function<glm::dquat(double)>& rotationAt) {
    constexpr int kSteps = 48;
    std::vector<std::vector<float>> keys;
    for (int step = 0; step <= kSteps; ++step) {
        const glm::quat rotation = rotationAt(double(step) / kSteps);
        keys.push_back({rotation.x, rotation.y, rotation.z, rotation.w});
    }
    loop(scene, node, Property::rotation, seconds, keys);
}

} // namespace gnomon::demos
