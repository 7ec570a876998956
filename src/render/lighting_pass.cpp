#include "render/lighting_pass.hpp"

namespace gnomon {

gl::Defines LightingPass::bind() const {
    return shadows_->bind()
        .flag("VRML_LIGHTING", model_ == LightingModel::vrml)
        .flag("VISIBILITY_LIGHTING", model_ == LightingModel::visibility);
}

void LightingPass::light(const GBuffer& gbuffer, const gl::Defines& defines, const gl::Texture2D& result) const {
    constexpr std::string_view kShader = "deferred.screen";
    const gl::Defines all = bind().add(gbuffer.bind()).add(defines);
    const std::optional<ScreenRegions>& regions = shadows_->regions();
    if (!regions) {
        shaders_->run(kShader, all, result);
        return;
    }
    shaders_->runIn(regions->empty, kShader, gl::Defines(defines).set("EMPTY_REGION"), result);
    shaders_->runIn(regions->withoutLamps, kShader, gl::Defines(all).set("REGION_WITHOUT_LAMPS"), result);
    shaders_->runIn(regions->withLamps, kShader, all, result);
}

} // namespace gnomon
