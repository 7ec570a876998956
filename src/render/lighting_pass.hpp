#pragma once
#include "render/gbuffer.hpp"
#include "render/shadow_mixin.hpp"

namespace gnomon {

/// The equation that a `LightingPass` solves.
enum class LightingModel { pbr, vrml, visibility };

/// One lighting model over the shared lights and shadows, for the G-buffer and for forward drawing alike.
class LightingPass {
public:
    LightingPass(LightingModel model, const ShadowMixin& shadows, Shaders& shaders)
        : model_(model), shadows_(&shadows), shaders_(&shaders) {}

    /// Binds what it reads, and returns its macros for shaders/lib/lighting.glsl.
    [[nodiscard]] gl::Defines bind() const;
    /// Lights every pixel of the G-buffer into `result`. `defines` say how the light is to be developed.
    void light(const GBuffer& gbuffer, const gl::Defines& defines, const gl::Texture2D& result) const;

private:
    LightingModel model_;
    const ShadowMixin* shadows_;
    Shaders* shaders_;
};

} // namespace gnomon
