#include "render/shadow_atlas.hpp"

namespace gnomon {

ShadowAtlas::ShadowAtlas(gl::Device& gl) : gl_(&gl), comparing_(gl) {
    gl.SamplerParameteri(comparing_.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.SamplerParameteri(comparing_.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.SamplerParameteri(comparing_.name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl.SamplerParameteri(comparing_.name(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
}

void ShadowAtlas::reserve(int layerSize, int layers, int most) {
    if (std::exchange(layerSize_, layerSize) != layerSize || this->layers() > most) {
        framebuffers_.clear();
        texture_ = {};
    }
    if (layers <= this->layers()) return;
    layers = std::min(std::max(layers, this->layers() * 3 / 2), most);

    const gl::TextureName oldTexture = std::exchange(texture_, gl::TextureName(*gl_));
    const std::vector<gl::Framebuffer> old = std::exchange(framebuffers_, {});
    // Floats spare llvmpipe a conversion at each tap; a GPU fills 24 bits faster.
    const gl::Format format = gl_->caps().software ? gl::kDepth32f : gl::kDepth24;
    gl::bindTexture(*gl_, gl::kSetupUnit, GL_TEXTURE_2D_ARRAY, texture_.name());
    gl_->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GLint(format.internal), layerSize, layerSize, layers, 0, format.channels,
                    format.type, nullptr);
    gl_->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (int layer = 0; layer < layers; ++layer) {
        gl_->BindFramebuffer(GL_FRAMEBUFFER, framebuffers_.emplace_back(*gl_).name());
        gl_->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_.name(), 0, layer);
        gl_->DrawBuffer(GL_NONE);
        gl_->ReadBuffer(GL_NONE);
        if (std::size_t(layer) < old.size())
            blit(old[std::size_t(layer)], {layer, layer, {{0, 0}, glm::ivec2(layerSize)}});
    }
}

void ShadowAtlas::drawInto(int layer) const {
    gl_->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[std::size_t(layer)].name());
    gl_->Viewport(0, 0, layerSize_, layerSize_);
}

void ShadowAtlas::copy(const TileCopy& copy) const {
    blit(framebuffers_[std::size_t(copy.fromLayer)], copy);
}

void ShadowAtlas::blit(const gl::Framebuffer& from, const TileCopy& copy) const {
    const glm::ivec2 end = copy.to + copy.from.size();
    gl_->BindFramebuffer(GL_READ_FRAMEBUFFER, from.name());
    drawInto(copy.toLayer);
    gl_->BlitFramebuffer(copy.from.min.x, copy.from.min.y, copy.from.max.x, copy.from.max.y, copy.to.x, copy.to.y,
                         end.x, end.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void ShadowAtlas::bind() const {
    gl::bindTexture(*gl_, unit::kShadowAtlas, GL_TEXTURE_2D_ARRAY, texture_.name(), comparing_.name());
    gl::bindTexture(*gl_, unit::kShadowDepths, GL_TEXTURE_2D_ARRAY, texture_.name());
}

} // namespace gnomon
