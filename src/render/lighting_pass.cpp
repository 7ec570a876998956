#include "render/lighting_pass.hpp"

namespace gnomon {

gl::Defines LightingPass::bind() const {
    return shadows_->bind()
        .flag("VRML_LIGHTING", model_ == LightingModel::vrml)
        .flag("VISIBILITY_LIGHTING", model_ == LightingModel::visibility);
}

void LightingPass::light(const GBuffer& gbuffer, const gl::Defines& defines, const gl::Texture2D& result) const {
    shaders_->run("deferred.screen", bind().add(gbuffer.bind()).add(defines), result);
}

} // namespace gnomon
