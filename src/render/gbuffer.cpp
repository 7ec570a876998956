#include "render/gbuffer.hpp"

#include "plan/receivers.hpp"

namespace gnomon {

void GBuffer::draw(BatchDrawer& drawer, const CameraDraws& draws, glm::ivec2 size, const CameraOptions& options,
                   DrawCount& count) {
    const bool fourthWord = draws.glowing || options.displayValues;
    const std::array<bool, kWords + 1> used{true, true, true, fourthWord, options.everythingOpaque};
    std::array<const gl::Texture2D*, kWords + 1> attached{};
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        if (!used.at(i)) continue;
        targets_.at(i).require(*gl_, size, gl::kR32ui);
        attached.at(i) = &targets_.at(i);
    }
    depth_.require(*gl_, size, gl::kDepth32f);
    layout_ = gl::Defines().flag("FOURTH_WORD", fourthWord).flag("DISPLAY_VALUES", options.displayValues);

    // Depth says where the words are valid, so they need no clearing.
    gl::drawInto(*gl_, framebuffer_, attached, &depth_);
    constexpr GLfloat kFarthest = 0.0f;
    constexpr std::array<GLuint, 4> kNoNode{};
    gl_->ClearBufferfv(GL_DEPTH, 0, &kFarthest);
    if (options.everythingOpaque) gl_->ClearBufferuiv(GL_COLOR, kWords, kNoNode.data());

    gl_->Enable(GL_DEPTH_TEST);
    const auto defines = [&](const MaterialEntry*) {
        return gl::Defines(layout_).flag("NODE_IDS", options.everythingOpaque);
    };
    drawer.draw(draws.opaque, {"geometry.vert", "gbuffer.frag", defines}, count);
    gl_->Disable(GL_DEPTH_TEST);
}

void GBuffer::measureTiles(int tilePixels) {
    tileDepths_.require(*gl_, Receivers::tileCount(depth_.size(), tilePixels), gl::kRg32f);
    depth_.bind(*gl_, unit::kDepthBuffer);
    shaders_->run("tile_depths.screen", gl::Defines().set("TILE_PIXELS", tilePixels), tileDepths_);
    gl_->Flush();
}

const gl::Defines& GBuffer::bind() const {
    depth_.bind(*gl_, unit::kDepthBuffer);
    for (std::size_t i = 0; i < kWords; ++i) targets_.at(i).bind(*gl_, unit::kSurfaceWords + int(i));
    return layout_;
}

} // namespace gnomon
