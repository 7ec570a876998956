#pragma once
#include "plan/staged_scene.hpp"
#include "render/developer.hpp"
#include "render/forward_pass.hpp"
#include "render/frame_uniforms.hpp"
#include "render/lighting_pass.hpp"
#include "render/surroundings.hpp"

#include <chrono>

namespace gnomon {

/// One trip through the passes.
struct SampleJob {
    const Scene* scene = nullptr;
    View view;
    glm::ivec2 size{0};
    bool still = false;
    int index = 0; ///< Of `samples`, which are averaged.
    int samples = 1;
    int cascadeLimit = kMostCascades;
};

/// Runs the passes: cull, G-buffer, plan the lights, draw stale slices, light, forward pass, develop.
class FrameDrawer {
public:
    FrameDrawer(gl::Device& gl, Shaders& shaders, const Settings& settings, LogSink log);

    void setSettings(const Settings& settings);
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const ShadowBudget& budget() const { return budget_; }
    void timePasses(bool enabled) { timePasses_ = enabled; }

    /// Starts a frame by reading the scene's changes. Returns true if there were any.
    bool follow(Scene& scene, const View& view, bool still);
    /// Adds a sample to each developer; `linear` may be null.
    void drawSample(const SampleJob& job, Developer& color, Developer* linear);
    /// Draws one surface for each pixel, whatever its material, for the three calls below.
    void drawSurfaces(const SampleJob& job);
    const gl::Texture2D& normalsAndDepths();
    [[nodiscard]] const gl::Texture2D& nodeIds() const { return gbuffer_.nodeIds(); }
    const gl::Texture2D& visibility(const SampleJob& job);
    /// Ends a frame that `follow` started. Without it, the next one starts from nothing.
    void finish();

    [[nodiscard]] std::size_t sceneTriangles() const { return resources_->tables->meshes.triangles(); }
    [[nodiscard]] bool displayValues() const { return scene_.staging().displayValues; }
    [[nodiscard]] const FrameStats& stats() const { return stats_; }
    /// For a frame that only shows the last picture again.
    void restoreStats(const FrameStats& stats) { stats_ = stats; }

private:
    void drawGeometry(const SampleJob& job, bool everythingOpaque);
    void prepareLights(const SampleJob& job);
    void warnOfBlankPicture(const Receivers& receivers, const LightRecords& lights) const;
    [[nodiscard]] gl::Defines look(const SampleJob& job) const;
    [[nodiscard]] const LightingPass& passFor(bool vrml) const;
    void uploadUniforms() const;
    /// Adds the time since the last call to `milliseconds`.
    void clock(double& milliseconds);

    gl::Device* gl_;
    Shaders* shaders_;
    LogSink log_;
    Settings settings_;
    ShadowBudget budget_;
    StagedScene scene_;
    std::optional<SceneResources> resources_;

    std::optional<Eye> eye_;
    CameraDraws draws_;
    BatchDrawer drawer_;
    GBuffer gbuffer_;
    ShadowMixin shadows_;
    LightingPass pbrPass_;
    LightingPass vrmlPass_;
    LightingPass visibilityPass_;
    Surroundings surroundings_;
    gl::Defines surroundingsDefines_;
    glsl::FrameUniforms uniforms_{};
    gl::Buffer uniformBuffer_;
    ForwardPass forwardPass_;
    gl::Texture2D radiance_;
    gl::Texture2D inspected_;

    bool unfinished_ = false;
    bool cacheIsRealTime_ = false;
    bool warnedOfMemory_ = false;
    bool timePasses_ = false;
    std::chrono::steady_clock::time_point lastClocked_;
    FrameStats stats_;
};

} // namespace gnomon
