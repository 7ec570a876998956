#pragma once
#include <gnomon/scene.hpp>

namespace gnomon::app {

/// The points `origin + depth * direction`, where depth is metres along a camera's axis.
struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;

    [[nodiscard]] glm::dvec3 at(double depth) const { return origin + depth * direction; }
};

/// A view, and the picture that it fills. Pixels count from the top left.
struct Viewport {
    View view;
    glm::ivec2 size;

    [[nodiscard]] Ray rayThrough(glm::dvec2 pixel) const;
    /// Metres in front of the camera.
    [[nodiscard]] double depthOf(const glm::dvec3& point) const;
    /// Where a point in front of the camera appears.
    [[nodiscard]] glm::dvec2 pixelOf(const glm::dvec3& point) const;
};

struct Hit {
    NodeId node;
    double depth;
};

/// The nearest visible triangle along `ray`, as the scene is posed.
std::optional<Hit> pick(const Scene& scene, const Ray& ray);

} // namespace gnomon::app
