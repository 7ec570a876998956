#pragma once
#include "plan/slice_placement.hpp"
#include "render/shaders.hpp"

namespace gnomon {

/// The storage of every shadow slice: one array of depth layers, which grows as it is needed.
class ShadowAtlas {
public:
    explicit ShadowAtlas(gl::Device& gl);

    /// Makes room for `layers`, and for no more than `most`. Layers keep their contents unless their size changes.
    void reserve(int layerSize, int layers, int most);
    /// Binds a layer as the draw framebuffer, with a viewport over it.
    void drawInto(int layer) const;
    void copy(const TileCopy& copy) const;
    /// For comparing and for plain look-ups.
    void bind() const;

    [[nodiscard]] int layerSize() const { return layerSize_; }
    [[nodiscard]] int layers() const { return int(framebuffers_.size()); }

private:
    void blit(const gl::Framebuffer& from, const TileCopy& copy) const;

    gl::Device* gl_;
    gl::TextureName texture_;
    std::vector<gl::Framebuffer> framebuffers_; ///< One for each layer.
    gl::SamplerName comparing_;
    int layerSize_ = 0;
};

} // namespace gnomon
