#pragma once
#include "render/frame_uniforms.hpp"
#include "render/shaders.hpp"

namespace gnomon {

/// What lies all around a scene: the environment that lights it, and the background that shows behind it.
class Surroundings {
public:
    /// Throws as `setEnvironment` does.
    Surroundings(gl::Device& gl, const std::string& environment);

    /// Takes `Settings::environment`. Throws `FileError` for a bad file, and then changes nothing.
    void setEnvironment(const std::string& environment);
    /// Binds the textures, fills in their part of `uniforms`, and returns the macros for
    /// shaders/lib/environment.glsl and background.glsl.
    gl::Defines bind(const Scene& scene, const Staging& staging, const Settings& settings,
                     glsl::FrameUniforms& uniforms);

private:
    gl::Defines bindEnvironment(bool asBackground);
    gl::Defines bindBackdrop(const Backdrop& backdrop, glsl::FrameUniforms& uniforms);

    gl::Device* gl_;
    gl::SamplerName bilinear_;

    std::string environment_;
    HdrImage picture_; ///< Empty unless the environment is a file.
    gl::Texture2D pictureTexture_;
    gl::Texture2D prefiltered_;

    std::optional<Backdrop> backdrop_;
    gl::Texture2D gradient_;
    gl::Texture2D panorama_;
    std::array<glm::vec4, 6> panoramaSides_{};
};

} // namespace gnomon
