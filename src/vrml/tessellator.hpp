#pragma once
#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

namespace gnomon::vrml {

/// A point where two edges cross, as a mix of earlier points.
struct Crossing {
    std::array<std::uint32_t, 4> points{};
    std::array<float, 4> weights{};

    template <class Get> [[nodiscard]] auto mix(Get valueOf) const {
        auto sum = valueOf(points[0]) * weights[0];
        for (std::size_t i = 1; i < points.size(); ++i) sum += valueOf(points[i]) * weights[i];
        return sum;
    }
};

/// Triangles over a polygon's points, which are numbered through its contours and then through `crossings`.
struct Tessellation {
    std::vector<std::uint32_t> indices;
    std::vector<Crossing> crossings;
};

/// Which parts of overlapping contours are filled.
enum class FillRule { odd, nonZero };

using Contour = std::vector<glm::dvec3>;

/// Triangles that are counter-clockwise around `normal`. A zero normal is found from the points.
Tessellation tessellate(std::span<const Contour> contours, const glm::dvec3& normal, FillRule rule);

/// True if a contour is so long, or crosses itself so often, that `tessellate` would take quadratic time.
bool isTangled(const Contour& contour, const glm::dvec3& normal);

} // namespace gnomon::vrml
