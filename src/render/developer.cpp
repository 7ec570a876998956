#include "render/developer.hpp"

namespace gnomon {

Developer::Exposure Developer::begin(glm::ivec2 size, int samples, ToneMap toneMap) {
    averaging_ = samples > 1;
    picture_.require(*gl_, size, format());
    if (averaging_) {
        std::swap(mean_, earlierMean_);
        mean_.require(*gl_, size, gl::kRgba32f);
        earlierMean_.require(*gl_, size, gl::kRgba32f);
        earlierMean_.bind(*gl_, unit::kEarlierMean);
    }
    return {gl::Defines()
                .flag("AVERAGE", averaging_)
                .flag("LINEAR_OUTPUT", linear_)
                .flag("NEUTRAL_TONE_MAP", !linear_ && toneMap == ToneMap::neutral)
                .flag("ACES_TONE_MAP", !linear_ && toneMap == ToneMap::aces),
            averaging_ ? &mean_ : &picture_};
}

void Developer::develop(const gl::Texture2D& radiance, int samples, ToneMap toneMap, const gl::Defines& look) {
    Exposure exposure = begin(radiance.size(), samples, toneMap);
    radiance.bind(*gl_, unit::kSource);
    shaders_->run("develop.screen", exposure.defines.add(look), *exposure.target);
}

void Developer::finish(bool displayValues) {
    if (!averaging_) return;
    mean_.bind(*gl_, unit::kSource);
    shaders_->run("develop.screen",
                  gl::Defines().set("ENCODE_MEAN").flag("LINEAR_OUTPUT", linear_).flag("DISPLAY_VALUES", displayValues),
                  picture_);
}

void Developer::antialias() {
    std::swap(picture_, rough_);
    picture_.require(*gl_, rough_.size(), format());
    rough_.bind(*gl_, unit::kSource);
    shaders_->run("antialias.screen", {}, picture_);
}

} // namespace gnomon
