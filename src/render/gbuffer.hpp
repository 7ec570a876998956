#pragma once
#include "plan/camera_draws.hpp"
#include "render/batch_drawer.hpp"

namespace gnomon {

/// Depth and a packed surface for each pixel. shaders/lib/gbuffer.glsl has the layout.
class GBuffer {
public:
    GBuffer(gl::Device& gl, Shaders& shaders) : gl_(&gl), shaders_(&shaders), framebuffer_(gl) {}

    /// Draws the opaque batches, with the nodes' ids too if `options.everythingOpaque`.
    void draw(BatchDrawer& drawer, const CameraDraws& draws, glm::ivec2 size, const CameraOptions& options,
              DrawCount& count);
    /// Has the driver start on each tile's nearest and farthest depth.
    void measureTiles(int tilePixels);
    /// Waits for those.
    [[nodiscard]] std::vector<glm::vec2> tileDepths() const { return shaders_->read<glm::vec2>(tileDepths_); }
    /// Binds it for a screen pass, and returns the macros with which that can read it.
    [[nodiscard]] const gl::Defines& bind() const;

    [[nodiscard]] const gl::Texture2D& depth() const { return depth_; }
    [[nodiscard]] const gl::Texture2D& nodeIds() const { return targets_.back(); }

private:
    static constexpr std::size_t kWords = 4;

    gl::Device* gl_;
    Shaders* shaders_;
    gl::Framebuffer framebuffer_;
    gl::Texture2D depth_;
    std::array<gl::Texture2D, kWords + 1> targets_;
    gl::Texture2D tileDepths_;
    gl::Defines layout_;
};

} // namespace gnomon
