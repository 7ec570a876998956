#include "render/shadow_storage.hpp"

#include <algorithm>

namespace gnomon {
namespace {

GLenum targetOf(int tier) {
    return tier == 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_CUBE_MAP_ARRAY;
}

} // namespace

ShadowStorage::ShadowStorage(gl::Device& gl) : gl_(&gl), comparing_(gl) {
    gl.SamplerParameteri(comparing_.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.SamplerParameteri(comparing_.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.SamplerParameteri(comparing_.name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl.SamplerParameteri(comparing_.name(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl.SamplerParameteri(comparing_.name(), axis, GL_CLAMP_TO_EDGE);
}

void ShadowStorage::reserve(const ShadowBudget& budget, const LightPlanner& planner) {
    arrays_.resize(1 + budget.tiers.size());
    int tier = 0;
    // Growing is slow, and real-time frames soon want room to scroll and for static layers.
    const bool first = arrays_.front().layers.empty();
    const int layers = planner.allocator().layers();
    grow(tier, budget.layerSize, first && !planner.plansStill() ? layers * 3 / 2 : layers, budget.layers);
    for (const CubeTier& cubes : budget.tiers) {
        ++tier;
        grow(tier, cubes.size, planner.cubes().opened(tier), cubes.cubes);
    }
}

gl::TextureName ShadowStorage::newTexture(int tier, int side, int layers) const {
    // Floats spare llvmpipe a conversion at each tap; a GPU fills 24 bits faster.
    const gl::Format format = gl_->caps().software ? gl::kDepth32f : gl::kDepth24;
    const GLenum target = targetOf(tier);
    gl::TextureName texture(*gl_);
    gl::bindTexture(*gl_, gl::kSetupUnit, target, texture.name());
    gl_->TexImage3D(target, 0, GLint(format.internal), side, side, layers, 0, format.channels, format.type, nullptr);
    gl::makeUnfiltered(*gl_, target);
    return texture;
}

void ShadowStorage::grow(int tier, int side, int needed, int most) {
    Array& array = arrays_[std::size_t(tier)];
    const int layersEach = tier == 0 ? 1 : int(kFaces);
    if (array.side != side || int(array.layers.size()) > most * layersEach)
        array = {side, newTexture(tier, 1, layersEach)};
    const int held = int(array.layers.size()) / layersEach;
    if (needed <= held) return;
    const int layers = std::min(std::max(needed, held * 3 / 2), most) * layersEach;

    const Array old = std::exchange(array, {side, newTexture(tier, side, layers)});
    for (Layer layer{tier, 0}; layer.index < layers; ++layer.index) {
        gl_->BindFramebuffer(GL_FRAMEBUFFER, array.layers.emplace_back(*gl_).name());
        gl_->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, array.texture.name(), 0, layer.index);
        gl_->DrawBuffer(GL_NONE);
        gl_->ReadBuffer(GL_NONE);
        if (std::size_t(layer.index) < old.layers.size()) copyFrom(old, {layer, layer, {{0, 0}, glm::ivec2(side)}});
    }
}

void ShadowStorage::drawInto(Layer layer) const {
    const Array& array = arrays_[std::size_t(layer.tier)];
    gl_->BindFramebuffer(GL_DRAW_FRAMEBUFFER, array.layers[std::size_t(layer.index)].name());
    gl_->Viewport(0, 0, array.side, array.side);
}

void ShadowStorage::copy(const TileCopy& copy) const {
    copyFrom(arrays_[std::size_t(copy.fromLayer.tier)], copy);
}

void ShadowStorage::copyFrom(const Array& from, const TileCopy& copy) const {
    if (gl_->caps().imageCopies()) {
        gl_->CopyImageSubData(from.texture.name(), targetOf(copy.fromLayer.tier), 0, copy.from.min.x, copy.from.min.y,
                              copy.fromLayer.index, arrays_[std::size_t(copy.toLayer.tier)].texture.name(),
                              targetOf(copy.toLayer.tier), 0, copy.to.x, copy.to.y, copy.toLayer.index,
                              copy.from.size().x, copy.from.size().y, 1);
        return;
    }
    const glm::ivec2 end = copy.to + copy.from.size();
    gl_->BindFramebuffer(GL_READ_FRAMEBUFFER, from.layers[std::size_t(copy.fromLayer.index)].name());
    drawInto(copy.toLayer);
    gl_->BlitFramebuffer(copy.from.min.x, copy.from.min.y, copy.from.max.x, copy.from.max.y, copy.to.x, copy.to.y,
                         end.x, end.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

gl::Defines ShadowStorage::bind() const {
    for (int tier = 0; tier < int(arrays_.size()); ++tier) {
        const GLuint texture = arrays_[std::size_t(tier)].texture.name();
        gl::bindTexture(*gl_, unit::kShadowCompares + tier, targetOf(tier), texture, comparing_.name());
        gl::bindTexture(*gl_, unit::kShadowDepths + tier, targetOf(tier), texture);
    }
    return gl::Defines().set("ATLAS_SIZE", arrays_.front().side).set("CUBE_TIERS", int(arrays_.size()) - 1);
}

std::int64_t ShadowStorage::texels() const {
    std::int64_t total = 0;
    for (const Array& array : arrays_) total += std::int64_t(array.side) * array.side * std::ssize(array.layers);
    return total;
}

} // namespace gnomon
