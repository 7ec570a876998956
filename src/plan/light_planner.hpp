#pragma once
#include "plan/depth_jobs.hpp"
#include "plan/light_records.hpp"
#include "plan/shadow_budget.hpp"

namespace gnomon {

/// One frame's lights.
struct LightPlan {
    LightRecords records;
    /// Slices that should be given a summary once the jobs are done, so that later frames can leave out
    /// lamps that are behind walls.
    std::vector<Slice*> toSummarise;
    int deniedShadows = 0; ///< Lamps in view that lost theirs for lack of memory.
};

/// Lists the lights of each tile, and keeps the shadow cache: which slices exist, where, and what is stale.
class LightPlanner {
public:
    explicit LightPlanner(const ShadowBudget& budget)
        : allocator_(budget.layerSize, budget.layers), cubes_(budget.tiers) {}

    // A frame has these three steps. They are apart so that the driver can work during the first and the last.

    /// Takes the edits and disturbances from `tables`.
    void follow(SceneTables& tables, const PlanContext& context, FrameStats& stats);
    /// The planner counts on these jobs being done.
    const DepthJobs& planSlices(const SceneTables& tables, const Receivers& receivers, FrameStats& stats);
    const LightPlan& planLights(const LightTable& lights, const Receivers& receivers, FrameStats& stats);

    [[nodiscard]] bool plansStill() const { return context_.still; }
    [[nodiscard]] const TileAllocator& allocator() const { return allocator_; }
    [[nodiscard]] const CubeCache& cubes() const { return cubes_; }
    /// The slices that the last plan reads.
    [[nodiscard]] std::span<const SliceRequest> requests() const { return requests_; }

private:
    void startSurveys(const LightTable& lights, const Eye& eye, FrameStats& stats);
    void surveyLamps(const LightTable& lights, const Receivers& receivers);
    std::vector<SliceRequest> requestSuns(const SceneTables& tables, const Receivers& receivers, bool lampsToo);
    /// Fills `requests_`, after `cascades`.
    void requestLamps(const LightTable& lights, std::span<const SliceRequest> cascades);
    void denyShadows(std::int64_t texels);
    void writeRecords(const LightTable& lights, const Receivers& receivers);
    std::vector<Slice*> allSlices();

    TileAllocator allocator_; ///< First, as the slices hold its leases.
    CubeCache cubes_;
    std::vector<std::unique_ptr<LampShadow>> lamps_; ///< By index in the `LightTable`.
    std::map<std::uint32_t, SunShadow> suns_;
    CascadeSplits splits_;
    std::pair<glm::dvec3, glm::dvec2> standpoint_; ///< The last eye's position and pixel step.
    glm::dvec3 restingPlace_{0.0};

    PlanContext context_;
    std::vector<LampSurvey> surveys_;
    std::vector<SliceRequest> requests_;
    DepthJobs jobs_;
    LightPlan plan_;
};

} // namespace gnomon
