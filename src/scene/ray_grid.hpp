#pragma once
#include "scene/survey.hpp"

#include <glm/ext/vector_int2_sized.hpp>

namespace gnomon {

/// What one ray met first.
struct RayHit {
    double depth = std::numeric_limits<double>::infinity(); ///< Along the view's axis.
    glm::dvec3 position{0.0};
    glm::dvec3 normal{0.0}; ///< The triangle's, at any length, on the side that the ray came from.
    bool back = false;      ///< It met the triangle's back.

    [[nodiscard]] bool found() const { return depth != std::numeric_limits<double>::infinity(); }
};

/// A coarse picture of what a view sees, as one ray through each pixel. It needs no tree over the triangles:
/// a shape or triangle that falls between the rays is dismissed in a few instructions.
class RayGrid {
public:
    /// Which sides of a triangle stop a ray.
    enum class Sides { shown, both };

    RayGrid(const View& view, glm::ivec2 size, Sides sides);

    /// Casts the rays at each of `shapes` that `wanted` accepts.
    void cast(std::span<const PlacedShape> shapes, bool (*wanted)(const PlacedShape&));
    /// Row by row, from the bottom left.
    [[nodiscard]] std::span<const RayHit> hits() const { return hits_; }

private:
    using Cell = glm::i16vec2;
    /// The rays from `first` to `last`, both included.
    struct Window {
        glm::ivec2 first;
        glm::ivec2 last;
    };

    [[nodiscard]] Cell cellOf(const glm::dvec4& projected) const;
    [[nodiscard]] Window windowOver(std::span<const Cell> corners) const;
    [[nodiscard]] bool mayShow(const Bounds& box) const;
    void castAt(const PlacedShape& shape);
    void castAtTriangle(const glm::dmat3& corners, const Window& window, bool mirrored, bool twoSided);

    glm::dmat4 gridFromWorld_; // To (column * w, row * w, depth, w).
    glm::ivec2 size_;
    double near_;
    Sides sides_;
    std::vector<RayHit> hits_;
    std::vector<Cell> cells_; // Scratch, one for each vertex.
};

} // namespace gnomon
