#pragma once
#include <gnomon/image.hpp>
#include <gnomon/scene.hpp>

namespace gnomon::test {

/// What rays through the pixels' centres find. It shares no code with the renderer.
struct Truth {
    static constexpr float kNotJudged = -1.0f;

    Raster<float> depth;
    Raster<glm::vec3> normals; ///< Of the triangle, on the side that is seen.
    Raster<std::uint32_t> ids;
    /// Of the scene's first light. `kNotJudged` where next to none of it would arrive even without shadows.
    Raster<float> visibility;
};

/// Takes every visible triangle as opaque, from both sides. With more than one of `lightSamples`, the light
/// is a disc of its `lightSize`.
Truth trace(const Scene& scene, const View& view, glm::ivec2 size, int lightSamples = 1);

/// How a picture of a light's visibility differs from the truth. Shares are per cent of the judged pixels.
struct Verdict {
    int judged = 0;
    double shadowed = 0.0;  ///< The true share of shadow.
    double edgeError = 0.0; ///< Pixels by which shadows' edges would have to move to differ this much.
    double acne = 0.0;      ///< Dark, although no shadow is within three pixels.
    double leak = 0.0;      ///< Lit, although no light is within three pixels.
};

Verdict judge(const Raster<float>& visibility, const Truth& truth);

} // namespace gnomon::test
