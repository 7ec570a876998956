#include "render/surroundings.hpp"

#include "assets/image_decode.hpp"
#include "plan/backdrop_maps.hpp"
#include "plan/environment_map.hpp"
#include "plan/resample.hpp"
#include "scene/axes.hpp"

#include <glm/matrix.hpp>

namespace gnomon {
namespace {

// Finer than this, a background would gain little for the memory that it took.
constexpr int kWidestEnvironment = 4096;
constexpr int kWidestPanorama = 8192;

template <class Pixel> gl::Texture2D textureOf(gl::Device& gl, const Raster<Pixel>& image, const gl::Format& format) {
    return {gl, {image.width, image.height}, format, image.pixels.data()};
}

} // namespace

Surroundings::Surroundings(gl::Device& gl, const std::string& environment) : gl_(&gl), bilinear_(gl) {
    gl.SamplerParameteri(bilinear_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.SamplerParameteri(bilinear_.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    setEnvironment(environment);
}

void Surroundings::setEnvironment(const std::string& environment) {
    if (environment == environment_) return;
    const bool file = environment != "auto" && environment != "none";
    picture_ =
        file ? fitted(readHdr(environment), std::min(kWidestEnvironment, gl_->caps().maxTextureSize)) : HdrImage();
    environment_ = environment;
    pictureTexture_ = {};
    prefiltered_ = {};
}

gl::Defines Surroundings::bind(const Scene& scene, const Staging& staging, const Settings& settings,
                               glsl::FrameUniforms& uniforms) {
    gl::Defines defines;
    if (staging.environmentScale > 0.0f) {
        defines = bindEnvironment(settings.background.kind == Background::Kind::environment)
                      .flag("Z_UP", settings.up == UpAxis::z);
    }
    const Atmosphere* atmosphere = scene.atmosphere();
    if (settings.background.kind == Background::Kind::automatic && atmosphere != nullptr && atmosphere->backdrop) {
        defines.add(bindBackdrop(*atmosphere->backdrop, uniforms));
        const glm::dmat3 axes = rigidAxes(glm::dmat3(scene.worldMatrix(scene.atmosphereNode())));
        uniforms.backdropFromWorld = glm::mat3(glm::transpose(axes));
    }
    return defines;
}

gl::Defines Surroundings::bindEnvironment(bool asBackground) {
    gl::Defines defines;
    defines.set("ENVIRONMENT").flag("ENVIRONMENT_BACKGROUND", asBackground);
    if (picture_.pixels.empty()) return defines;
    // A sun may be brighter than a half float holds.
    if (prefiltered_.name() == 0) prefiltered_ = textureOf(*gl_, prefilterEnvironment(picture_), gl::kRgba32f);
    if (asBackground && pictureTexture_.name() == 0) pictureTexture_ = textureOf(*gl_, picture_, gl::kRgba32f);
    prefiltered_.bind(*gl_, unit::kEnvironment, bilinear_.name());
    pictureTexture_.bind(*gl_, unit::kPanorama, bilinear_.name());
    return defines.set("ENVIRONMENT_MAP");
}

gl::Defines Surroundings::bindBackdrop(const Backdrop& backdrop, glsl::FrameUniforms& uniforms) {
    if (backdrop_ != backdrop) {
        gradient_ = textureOf(*gl_, skyGradient(backdrop), gl::kRgba8);
        const PanoramaSheet sheet = panoramaSheet(backdrop, std::min(kWidestPanorama, gl_->caps().maxTextureSize));
        panorama_ = sheet.image.pixels.empty() ? gl::Texture2D() : textureOf(*gl_, sheet.image, gl::kRgba8);
        panoramaSides_ = sheet.sides;
        backdrop_ = backdrop;
    }
    gradient_.bind(*gl_, unit::kSkyGradient);
    panorama_.bind(*gl_, unit::kPanorama, bilinear_.name());
    std::ranges::copy(panoramaSides_, std::begin(uniforms.panoramaSides));
    return gl::Defines().set("BACKDROP").flag("PANORAMA", panorama_.name() != 0);
}

} // namespace gnomon
