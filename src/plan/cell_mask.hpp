#pragma once
#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace gnomon {

/// Whole cells or texels from `min` up to, but not including, `max`.
struct Rect {
    glm::ivec2 min{0};
    glm::ivec2 max{0};

    [[nodiscard]] bool empty() const { return min.x >= max.x || min.y >= max.y; }
    [[nodiscard]] glm::ivec2 size() const { return max - min; }
    [[nodiscard]] int area() const { return size().x * size().y; }
    bool operator==(const Rect&) const = default;
};

/// A bit for each cell of a slice. Cells are what is cached: a mover costs the few that it touches.
class CellMask {
public:
    static constexpr int kSide = 32;
    static constexpr Rect kWhole{{0, 0}, {kSide, kSide}};

    CellMask() = default;
    explicit CellMask(const Rect& cells) { add(cells); }

    /// `cells` must lie within `kWhole`.
    void add(const Rect& cells) {
        if (cells.empty()) return;
        const std::uint32_t bits = columns(cells);
        for (int y = cells.min.y; y < cells.max.y; ++y) rows_[std::size_t(y)] |= bits;
    }
    [[nodiscard]] bool any() const { return *this != CellMask{}; }
    [[nodiscard]] int count() const;
    /// Cell (x, y) of the result is cell (x, y) + `by` of this one; cells from outside are set.
    [[nodiscard]] CellMask scrolled(glm::ivec2 by) const;
    /// The first `count` rows that have a cell set.
    [[nodiscard]] CellMask firstRows(int count) const;
    /// The smallest rectangle around the cells that are set.
    [[nodiscard]] Rect bounds() const { return shrunk(kWhole); }
    /// A few disjoint rectangles that cover every set cell. One is split further if that saves `worthwhile` cells.
    [[nodiscard]] std::vector<Rect> cover(int worthwhile) const;

    CellMask operator|(const CellMask& other) const;
    CellMask operator&(const CellMask& other) const;
    CellMask operator~() const;
    bool operator==(const CellMask&) const = default;

private:
    static std::uint32_t columns(const Rect& cells) {
        return std::uint32_t((1ULL << unsigned(cells.max.x)) - (1ULL << unsigned(cells.min.x)));
    }
    [[nodiscard]] Rect shrunk(const Rect& within) const;
    void cover(const Rect& tight, int worthwhile, std::vector<Rect>& rects) const;

    std::array<std::uint32_t, kSide> rows_{};
};

} // namespace gnomon
