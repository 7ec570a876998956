#pragma once
#include "plan/depth_jobs.hpp"
#include "plan/light_records.hpp"
#include "plan/shadow_budget.hpp"

namespace gnomon {

/// What the renderer has to do for one frame's lights.
struct LightPlan {
    DepthJobs jobs;
    LightRecords records;
    /// Slices that should be given a summary once the jobs are done, so that later frames can leave out
    /// lamps that are behind walls.
    std::vector<Slice*> toSummarise;
    int deniedShadows = 0; ///< Lamps in view that lost theirs for lack of memory.
};

/// Lists the lights of each tile, and keeps the shadow cache: which slices exist, where, and what is stale.
class LightPlanner {
public:
    explicit LightPlanner(const ShadowBudget& budget) : allocator_(budget.layerSize, budget.layers) {}

    /// Takes the edits and disturbances from `tables`. The plan lasts until the next call, and the planner
    /// counts on its jobs being done.
    const LightPlan& plan(SceneTables& tables, const Receivers& receivers, PlanContext context, FrameStats& stats);

    [[nodiscard]] const TileAllocator& allocator() const { return allocator_; }
    /// The slices that the last plan reads.
    [[nodiscard]] std::span<const SliceRequest> requests() const { return requests_; }

private:
    void followEdits(SceneTables& tables, const PlanContext& context, FrameStats& stats);
    std::vector<LampSurvey> surveyLamps(const LightTable& lights, const Receivers& receivers,
                                        const PlanContext& context, FrameStats& stats);
    void requestSuns(const SceneTables& tables, const Receivers& receivers, bool lampsToo, const PlanContext& context);
    void requestLamps(std::vector<LampSurvey>& surveys, const LightTable& lights, const PlanContext& context);
    void denyShadows(std::vector<LampSurvey>& surveys, std::int64_t texels);
    void writeRecords(std::span<const LampSurvey> surveys, const LightTable& lights, const Receivers& receivers,
                      const PlanContext& context);
    std::vector<Slice*> allSlices();

    TileAllocator allocator_;                        ///< First, as the slices hold its leases.
    std::vector<std::unique_ptr<LampShadow>> lamps_; ///< By index in the `LightTable`.
    std::map<std::uint32_t, SunShadow> suns_;
    CascadeSplits splits_;
    std::pair<glm::dvec3, glm::dvec2> standpoint_; ///< The last eye's position and pixel step.
    std::vector<SliceRequest> requests_;
    LightPlan plan_;
    std::uint32_t frame_ = 0;
};

} // namespace gnomon
