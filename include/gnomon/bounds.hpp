#pragma once
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <limits>

namespace gnomon {

/// An axis-aligned box, in metres. The default is empty.
struct Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};  ///< The lowest corner.
    glm::dvec3 max{-std::numeric_limits<double>::infinity()}; ///< The highest corner.

    /// True if it holds no point.
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    /// The middle of a box that is not empty.
    [[nodiscard]] glm::dvec3 center() const { return 0.5 * (min + max); }
    /// Half the diagonal; 0 when empty.
    [[nodiscard]] double radius() const { return empty() ? 0.0 : 0.5 * glm::length(max - min); }
    /// Corner 0 to 7: bits 0, 1 and 2 choose the high x, y and z.
    [[nodiscard]] glm::dvec3 corner(int index) const {
        return {(index & 1) != 0 ? max.x : min.x, (index & 2) != 0 ? max.y : min.y, (index & 4) != 0 ? max.z : min.z};
    }
    /// Grows to hold `point`.
    void add(const glm::dvec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    /// Grows to hold `other`.
    void add(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    /// The smallest box around this one after an affine transform.
    [[nodiscard]] Bounds transformed(const glm::dmat4& matrix) const;
    bool operator==(const Bounds&) const = default;
};

} // namespace gnomon
