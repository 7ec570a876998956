#include "render/frame_uniforms.hpp"

#include <glm/gtc/color_space.hpp>

namespace gnomon {
namespace {

constexpr glm::vec3 kNeutralBackground{0.2f, 0.21f, 0.23f};

glm::vec4 backgroundColor(const Staging& staging, const Settings& settings) {
    if (settings.background.kind == Background::Kind::transparent) return glm::vec4(0.0f);
    const bool chosen = settings.background.kind == Background::Kind::color;
    const glm::vec3 color = chosen ? settings.background.color : kNeutralBackground;
    return {staging.displayValues ? color : glm::convertSRGBToLinear(color), 1.0f};
}

} // namespace

void setEye(glsl::FrameUniforms& uniforms, const Eye& eye, bool clipControl) {
    uniforms.clipFromRelative = eye.clipFromRelative(clipControl);
    uniforms.pictureCorner = {eye.axes * glm::dvec3(eye.corner, 0.0), eye.orthographic ? 0.0 : 1.0};
    uniforms.pixelRight = {eye.axes[0] * eye.pixelStep.x, eye.pixelSize(0.0)};
    uniforms.pixelUp = {eye.axes[1] * eye.pixelStep.y, eye.pixelSize(1.0) - eye.pixelSize(0.0)};
    // With clip control a float's own steps are the limit, and those are finest far away.
    uniforms.forward = {-eye.axes[2], clipControl && !eye.orthographic ? 0.0 : 0x1p-23};
    uniforms.depthDecoding = eye.depthDecoding();
}

void setLook(glsl::FrameUniforms& uniforms, const Staging& staging, const Atmosphere* atmosphere,
             const Settings& settings) {
    const float exposure = staging.exposure * std::exp2(settings.ev);
    uniforms.levels = {staging.emissiveScale * exposure, staging.environmentScale * exposure, 0.0f, 1.0f};
    uniforms.background = backgroundColor(staging, settings);
    const Fog fog = atmosphere != nullptr ? atmosphere->fog : Fog{};
    uniforms.fog = {fog.color, fog.visibilityRange > 0.0f ? 1.0f / fog.visibilityRange : 0.0f};
}

} // namespace gnomon
