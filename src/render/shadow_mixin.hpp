#pragma once
#include "plan/light_planner.hpp"
#include "plan/screen_regions.hpp"
#include "render/shadow_depth_pass.hpp"

namespace gnomon {

/// Gives a lighting pass its lights and their shadows. The PBR and the VRML97 pass hold the same one, and so
/// get the same shadows. It joins the budget, the plan, the storage, the depth pass and the bindings.
class ShadowMixin {
public:
    ShadowMixin(gl::Device& gl, Shaders& shaders, const ShadowBudget& budget);

    /// Forgets every cached slice.
    void reset(const ShadowBudget& budget);

    // A frame has these three steps, which are those of `LightPlanner`.

    void follow(SceneTables& tables, const PlanContext& context, FrameStats& stats);
    const DepthJobs& plan(const SceneTables& tables, const Receivers& receivers, FrameStats& stats) {
        return planner_->planSlices(tables, receivers, stats);
    }
    /// Does the jobs, and uploads the lights.
    const LightPlan& update(const DepthJobs& jobs, const Receivers& receivers, SceneResources& resources,
                            FrameStats& stats);

    /// Binds the lights and the slices, and returns the macros with which shaders/lib/lights.glsl reads them.
    [[nodiscard]] gl::Defines bind() const;
    /// Where the lighting shader can be cut short, if that pays on this driver.
    [[nodiscard]] const std::optional<ScreenRegions>& regions() const { return regions_; }
    /// Fills `picture` with the slices in use.
    void showSlices(const gl::Texture2D& picture);

private:
    void summarise(std::span<Slice* const> slices);
    void runOnTiles(std::string_view shader, std::span<const glm::vec4> tiles, const gl::Texture2D& result);

    gl::Device* gl_;
    Shaders* shaders_;
    ShadowBudget budget_;
    std::unique_ptr<LightPlanner> planner_;
    const LightPlan* plan_ = nullptr;
    std::optional<ScreenRegions> regions_;
    bool soft_ = false;
    ShadowStorage storage_;
    ShadowDepthPass depthPass_;
    gl::Table lightTable_;
    gl::Table lightLists_;
    gl::Table tileTable_;
};

} // namespace gnomon
