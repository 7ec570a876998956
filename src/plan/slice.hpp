#pragma once
#include "plan/cell_mask.hpp"
#include "plan/scene_tables.hpp"
#include "plan/tile_allocator.hpp"

namespace gnomon {

/// The smallest slice. Its margin, of one cell, is as wide as the filter needs.
constexpr int kSmallestSlice = 64;

/// A rectangle of a slice's plane: tangents for a lamp, metres for a sun. The default is empty.
struct Extent {
    glm::dvec2 min{std::numeric_limits<double>::infinity()};
    glm::dvec2 max{-std::numeric_limits<double>::infinity()};

    [[nodiscard]] bool empty() const { return min.x > max.x || min.y > max.y; }
    /// The longer of its sides.
    [[nodiscard]] double side() const { return std::max(max.x - min.x, max.y - min.y); }
    [[nodiscard]] Extent padded(double by) const { return {min - by, max + by}; }
    [[nodiscard]] Extent within(const Extent& other) const {
        return {glm::max(min, other.min), glm::min(max, other.max)};
    }
    void add(const Extent& other) { *this = {glm::min(min, other.min), glm::max(max, other.max)}; }
};

/// The tangents that a box in a lamp's u, v and w may cover.
inline Extent projectFromLamp(const Bounds& box) {
    if (box.max.z <= 0.0) return {};
    const double nearest = 1.0 / std::max(box.min.z, 1e-9 * box.max.z);
    const double remotest = 1.0 / box.max.z;
    const glm::dvec2 low(box.min);
    const glm::dvec2 high(box.max);
    return {glm::min(low * nearest, low * remotest), glm::max(high * nearest, high * remotest)};
}

/// How a slice sees the world. Its maps hold 1 at the light and 0 far from it.
struct SliceSpace {
    glm::dmat3 fromWorld{1.0}; ///< To u, v and the distance w along the light's way. It may mirror.
    glm::dvec3 origin{0.0};
    bool perspective = false;
    double depthScale = 1.0;  ///< Perspective: the map holds `depthScale` / w.
    double depthOffset = 0.0; ///< Otherwise: `depthOffset` - `depthScale` w.

    /// `box` in u, v and w.
    [[nodiscard]] Bounds local(const Bounds& box) const;
    /// The part of the plane that a box in u, v and w may cover.
    [[nodiscard]] Extent project(const Bounds& localBox) const;
    bool operator==(const SliceSpace&) const = default;
};

/// Which part of the plane a slice holds. Texels lie on a lattice through the plane's origin, so that
/// moving the window moves no shadow edge.
struct SliceGrid {
    double density = 0.0;   ///< Texels for each unit of the plane.
    glm::dvec2 corner{0.0}; ///< The window's first texel: whole numbers.
    int size = 0;           ///< Texels a side.

    /// A window of `size` texels, centred on `extent` to within `step` texels.
    static SliceGrid centredOn(const Extent& extent, double density, int size, int step);
    /// The smallest window that holds `extent` and `margin` texels around it, as dense as asked if `mostTexels` allow.
    static SliceGrid fitted(const Extent& extent, double density, int mostTexels, double margin);

    [[nodiscard]] int cellTexels() const { return size / CellMask::kSide; }
    [[nodiscard]] bool holds(const Extent& extent, double margin) const;
    /// The cells that `extent` and `margin` texels around it touch.
    [[nodiscard]] Rect cellsOf(const Extent& extent, double margin) const;
    [[nodiscard]] Extent extentOf(const Rect& cells) const;
    bool operator==(const SliceGrid&) const = default;
};

/// One square shadow map, and what is known about the state of its cells.
struct Slice {
    SliceSpace space;
    SliceGrid grid;
    TileLease tile;
    TileLease staticTile; ///< Static casters alone, for movers to be drawn over.

    CellMask unfilled;      ///< Not drawn since the slice was placed.
    CellMask missing;       ///< Must be drawn before it is read. Includes `unfilled`.
    CellMask stale;         ///< A little out of date.
    CellMask staticMissing; ///< Of `staticTile`.
    std::uint32_t staleSince = 0;
    float fastestCaster = 0.0f; ///< Texels a frame, among those that made it stale.
    std::uint32_t lastUsed = 0;
    bool onlyMoversChanged = false;   ///< The last redraw was of cells that had been drawn before.
    std::int64_t lastTriangles = 0;   ///< What the last redraw cost.
    std::int64_t staticTriangles = 0; ///< Of those, the static ones that only movers made it redraw.
    /// For each of `kSummaryCells` squared cells, the w beyond which all is in shadow. Empty if unknown.
    std::vector<float> farthest;
    bool summaryDue = true;

    [[nodiscard]] bool inCube() const { return tile.layer.tier > 0; }

    /// Gives up its tiles.
    void evict();
    /// Forgets what the map holds.
    void invalidate();
    /// Marks the cells that a changed caster touches, unless it is hidden from the light.
    void disturb(const Disturbance& disturbance, std::uint32_t frame);
    /// Takes the least value that the map holds in each summary cell.
    void summarise(std::span<const float> depths);
    /// True if the summary shows that `cells` are in shadow from `w` on.
    [[nodiscard]] bool hides(const Rect& cells, float w) const;
    /// The space that casts into `cells`, as far as `reach` along w.
    [[nodiscard]] Volume volume(const Rect& cells, double reach) const;
    /// To clip space over the tile, from the world relative to `space.origin`.
    [[nodiscard]] glm::dmat4 clipFromRelative(bool clipControl) const;
};

} // namespace gnomon
