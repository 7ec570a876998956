#pragma once
#include "plan/depth_jobs.hpp"
#include "render/batch_drawer.hpp"
#include "render/shadow_storage.hpp"

namespace gnomon {

/// Carries out a frame's `DepthJobs`.
class ShadowDepthPass {
public:
    ShadowDepthPass(gl::Device& gl, Shaders& shaders)
        : gl_(&gl), shaders_(&shaders), drawer_(gl, shaders), clears_(gl, GL_RGBA32F) {}

    void run(const DepthJobs& jobs, const ShadowStorage& storage, SceneResources& resources, DrawCount& count);

private:
    void draw(std::span<const DepthPass> passes, const ShadowStorage& storage, DrawCount& count);
    void setCasterState(bool enabled) const;

    gl::Device* gl_;
    Shaders* shaders_;
    BatchDrawer drawer_;
    gl::Table clears_;
};

} // namespace gnomon
