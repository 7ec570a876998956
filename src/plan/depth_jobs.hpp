#pragma once
#include "plan/draw_list.hpp"
#include "plan/redraw_schedule.hpp"
#include "plan/slice_placement.hpp"

namespace gnomon {

/// Drawing into one layer.
struct DepthPass {
    Layer layer;
    std::optional<Rect> scissor; ///< Without one, it draws into any number of tiles.
    std::vector<Rect> clears;
    BatchRange batches;
};

/// All that one frame does to the slices, in the order of the fields.
struct DepthJobs {
    std::vector<TileCopy> scrolls;
    std::vector<DepthPass> fresh;   ///< These clear what they draw.
    std::vector<TileCopy> restores; ///< From static layers.
    std::vector<DepthPass> movers;  ///< Over those copies.
    DrawList list;

    /// Culls the casters of each patch, and groups the patches into passes.
    void build(std::span<const Patch> patches, const SceneTables& tables, int layerSize, const PlanContext& context,
               FrameStats& stats);
};

} // namespace gnomon
