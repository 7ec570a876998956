#pragma once
#include "gl/objects.hpp"
#include "gl/program.hpp"
#include "plan/cell_mask.hpp"
#include "plan/shadow_budget.hpp"

#include <vector>

namespace gnomon {

/// Where each texture is bound. No shader reads more of them than the `ShadowBudget` allows.
namespace unit {
constexpr int kMaterialTable = 1;
constexpr int kLightTable = 2;
constexpr int kLightLists = 3;
constexpr int kEnvironment = 4;
constexpr int kSource = 5;
constexpr int kSkyGradient = 6;
constexpr int kPanorama = 7;
/// The atlas, then each tier of cubes.
constexpr int kShadowCompares = 8;
constexpr int kShadowDepths = kShadowCompares + 1 + CubeTier::kMost;
/// From here on, a material's textures while meshes are drawn; in screen passes, those below.
constexpr int kMaterialTextures = kShadowDepths + 1 + CubeTier::kMost;
constexpr int kDepthBuffer = kMaterialTextures;
constexpr int kSurfaceWords = kDepthBuffer + 1;
constexpr int kEarlierMean = kSurfaceWords + 4;
constexpr int kTileTable = kEarlierMean + 1;
constexpr int kCount = kMaterialTextures + ShadowBudget::kTextureSlots;
} // namespace unit

/// The renderer's programs, and the running of those that compute a whole texture.
class Shaders {
public:
    explicit Shaders(gl::Device& gl);

    /// Makes a program current, and returns it.
    GLuint use(std::string_view vertex, std::string_view fragment, const gl::Defines& defines);
    /// Fills `result` with a .screen shader.
    void run(std::string_view screen, const gl::Defines& defines, const gl::Texture2D& result);
    /// The same for some rectangles of `result`, and always as a fragment shader.
    void runIn(std::span<const Rect> rects, std::string_view screen, const gl::Defines& defines,
               const gl::Texture2D& result);
    /// Draws vertices that have no attributes with the current program.
    void drawBare(GLint first, GLsizei count) const;
    /// Binds `texture` as the one that `glReadPixels` reads.
    void readFrom(const gl::Texture2D& texture) const;

    /// Waits for `texture`, and returns its pixels from the bottom row up.
    template <class Pixel> std::vector<Pixel> read(const gl::Texture2D& texture) const {
        std::vector<Pixel> pixels(std::size_t(texture.size().x) * std::size_t(texture.size().y));
        readFrom(texture);
        gl_->ReadPixels(0, 0, texture.size().x, texture.size().y, texture.format().channels, texture.format().type,
                        pixels.data());
        return pixels;
    }

private:
    gl::Device* gl_;
    gl::Programs programs_;
    gl::Framebuffer framebuffer_;
    gl::VertexArray noAttributes_;
};

} // namespace gnomon
