#pragma once
#include "plan/slice_request.hpp"

#include <gnomon/stats.hpp>

namespace gnomon {

/// The most frames that a shadow in view may be out of date.
constexpr std::uint32_t kMostStaleFrames = 8;

/// Slices up to this size are cheap to fill, so many go in one draw.
constexpr int kLargestSliceWithoutScissor = 256;

/// Which casters a patch draws.
enum class Casters { all, fixed, moving };

/// A rectangle of a slice to draw. `fixed` goes to the static layer, and `moving` over a copy of it.
struct Patch {
    const SliceRequest* request = nullptr;
    Rect cells;
    Casters casters = Casters::all;

    /// Without a scissor, casters that touch the cells also draw outside them. That does no harm: there a texel holds
    /// them already, or will be cleared before it is read.
    [[nodiscard]] bool needsScissor() const {
        return request->grid.size > kLargestSliceWithoutScissor && cells != CellMask::kWhole;
    }
    [[nodiscard]] const Tile& tile() const {
        return casters == Casters::fixed ? request->slice->staticTile : request->slice->tile;
    }
};

/// Decides which cells of the placed slices are drawn this frame, and marks them as up to date.
std::vector<Patch> scheduleRedraws(std::span<const SliceRequest> requests, TileAllocator& allocator,
                                   const PlanContext& context, FrameStats& stats);

} // namespace gnomon
