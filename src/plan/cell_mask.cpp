#include "plan/cell_mask.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace gnomon {

CellMask CellMask::operator|(const CellMask& other) const {
    CellMask result;
    std::ranges::transform(rows_, other.rows_, result.rows_.begin(), std::bit_or{});
    return result;
}

CellMask CellMask::operator&(const CellMask& other) const {
    CellMask result;
    std::ranges::transform(rows_, other.rows_, result.rows_.begin(), std::bit_and{});
    return result;
}

CellMask CellMask::operator~() const {
    CellMask result;
    std::ranges::transform(rows_, result.rows_.begin(), std::bit_not{});
    return result;
}

int CellMask::count() const {
    int total = 0;
    for (const std::uint32_t row : rows_) total += std::popcount(row);
    return total;
}

CellMask CellMask::scrolled(glm::ivec2 by) const {
    CellMask clear;
    if (std::abs(by.x) >= kSide) return ~clear;
    for (int y = std::max(0, -by.y); y < std::min(kSide, kSide - by.y); ++y) {
        const int from = y + by.y;
        const std::uint32_t row = ~rows_[std::size_t(from)];
        clear.rows_[std::size_t(y)] = by.x >= 0 ? row >> unsigned(by.x) : row << unsigned(-by.x);
    }
    return ~clear;
}

CellMask CellMask::firstRows(int count) const {
    CellMask result;
    std::ranges::transform(rows_, result.rows_.begin(),
                           [&](std::uint32_t row) { return row != 0 && count-- > 0 ? row : 0; });
    return result;
}

// The smallest rectangle around the cells that are set `within`.
Rect CellMask::shrunk(const Rect& within) const {
    const std::uint32_t allowed = columns(within);
    Rect tight{{0, kSide}, {0, 0}};
    std::uint32_t seen = 0;
    for (int y = within.min.y; y < within.max.y; ++y) {
        const std::uint32_t row = rows_[std::size_t(y)] & allowed;
        if (row == 0) continue;
        seen |= row;
        tight.min.y = std::min(tight.min.y, y);
        tight.max.y = y + 1;
    }
    if (seen == 0) return {};
    tight.min.x = std::countr_zero(seen);
    tight.max.x = kSide - std::countl_zero(seen);
    return tight;
}

std::vector<Rect> CellMask::cover(int worthwhile) const {
    std::vector<Rect> rects;
    if (any()) cover(bounds(), worthwhile, rects);
    return rects;
}

// Takes the straight cut that leaves the least area.
void CellMask::cover(const Rect& tight, int worthwhile, std::vector<Rect>& rects) const {
    std::array<Rect, 2> best{};
    int least = tight.area() - worthwhile + 1;
    for (int axis = 0; axis < 2 && least > 1; ++axis) {
        for (int cut = tight.min[axis] + 1; cut < tight.max[axis]; ++cut) {
            std::array<Rect, 2> halves{tight, tight};
            halves[0].max[axis] = halves[1].min[axis] = cut;
            halves = {shrunk(halves[0]), shrunk(halves[1])};
            if (const int area = halves[0].area() + halves[1].area(); area < least) {
                least = area;
                best = halves;
            }
        }
    }
    if (best[0].empty()) {
        rects.push_back(tight);
    } else {
        for (const Rect& half : best) cover(half, worthwhile, rects);
    }
}

} // namespace gnomon
