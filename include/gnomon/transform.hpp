#pragma once
#include <glm/ext/quaternion_double.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace gnomon {

/// A node's place in its parent: scaled, then rotated, then moved. Right-handed, in metres.
struct Transform {
    glm::dvec3 translation{0.0};             ///< Metres.
    glm::dquat rotation{1.0, 0.0, 0.0, 0.0}; ///< A unit quaternion.
    glm::dvec3 scale{1.0};                   ///< Negative values mirror.

    /// The parent-from-node matrix.
    [[nodiscard]] glm::dmat4 matrix() const;
    bool operator==(const Transform&) const = default;
};

/// A transform at `eye` whose -Z axis, along which cameras and lights face, points at `target`.
Transform lookAt(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up = {0.0, 1.0, 0.0});

} // namespace gnomon
