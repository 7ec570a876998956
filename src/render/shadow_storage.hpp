#pragma once
#include "plan/light_planner.hpp"
#include "render/shaders.hpp"

namespace gnomon {

/// The depth textures that hold every slice: the atlas, and a cube-map array for each tier. They grow as needed.
class ShadowStorage {
public:
    explicit ShadowStorage(gl::Device& gl);

    /// Makes room for what `planner` has handed out. Layers keep their contents unless the budget changes.
    void reserve(const ShadowBudget& budget, const LightPlanner& planner);

    /// Binds a layer as the draw framebuffer, with a viewport over it.
    void drawInto(Layer layer) const;
    void copy(const TileCopy& copy) const;
    /// Binds each array for comparing and for plain look-ups, and returns the macros that describe them.
    [[nodiscard]] gl::Defines bind() const;

    [[nodiscard]] int sideOf(Layer layer) const { return arrays_[std::size_t(layer.tier)].side; }
    [[nodiscard]] std::int64_t texels() const;

private:
    struct Array {
        int side = 0;
        gl::TextureName texture; ///< One texel wide while there are no layers: shaders need one all the same.
        std::vector<gl::Framebuffer> layers;
    };

    [[nodiscard]] gl::TextureName newTexture(int tier, int side, int layers) const;
    /// The counts are of cubes, or of the atlas's layers.
    void grow(int tier, int side, int needed, int most);
    void copyFrom(const Array& from, const TileCopy& copy) const;

    gl::Device* gl_;
    std::vector<Array> arrays_; ///< By `Layer::tier`.
    gl::SamplerName comparing_;
};

} // namespace gnomon
