#pragma once
#include "render/shaders.hpp"

namespace gnomon {

/// Turns samples of radiance into a finished picture: tone maps them, puts the background behind them,
/// averages them and encodes the mean. shaders/lib/develop.glsl does the work, in whichever pass comes last.
class Developer {
public:
    /// A `linear` developer makes a picture of floats with no tone mapping.
    Developer(gl::Device& gl, Shaders& shaders, bool linear) : gl_(&gl), shaders_(&shaders), linear_(linear) {}

    /// Where a pass must write a sample, and the macros that it needs.
    struct Exposure {
        gl::Defines defines;
        const gl::Texture2D* target;
    };

    /// Readies the next sample. A picture with more than one needs `finish`.
    Exposure begin(glm::ivec2 size, int samples, ToneMap toneMap);
    /// The same for radiance that is already in a texture, and develops it.
    void develop(const gl::Texture2D& radiance, int samples, ToneMap toneMap, const gl::Defines& look);
    /// Encodes the mean of the samples so far, if there are several.
    void finish(bool displayValues);
    /// Smooths the edges of a picture that has one sample.
    void antialias();

    [[nodiscard]] const gl::Texture2D& picture() const { return picture_; }

private:
    [[nodiscard]] const gl::Format& format() const { return linear_ ? gl::kRgba32f : gl::kRgba8; }

    gl::Device* gl_;
    Shaders* shaders_;
    bool linear_;
    bool averaging_ = false;
    gl::Texture2D picture_;
    gl::Texture2D rough_;
    gl::Texture2D mean_;
    gl::Texture2D earlierMean_;
};

} // namespace gnomon
