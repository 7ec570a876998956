#pragma once
#include "gl/objects.hpp"
#include "gl/program.hpp"
#include "plan/cell_mask.hpp"

#include <vector>

namespace gnomon {

/// Where each texture is bound. No shader reads more of them than the `ShadowBudget` allows.
namespace unit {
constexpr int kMaterialTable = 1;
constexpr int kLightTable = 2;
constexpr int kLightLists = 3;
constexpr int kShadowAtlas = 4;
constexpr int kShadowDepths = 5;
constexpr int kEnvironment = 6;
constexpr int kSource = 7;
/// From here on, a material's textures while meshes are drawn; in screen passes, those below.
constexpr int kMaterialTextures = 8;
constexpr int kDepthBuffer = 8;
constexpr int kSurfaceWords = 9;
constexpr int kEarlierMean = 13;
constexpr int kTileTable = 14;
/// Past the material textures, which would otherwise displace them before the picture is developed.
constexpr int kSkyGradient = 22;
constexpr int kPanorama = 23;
constexpr int kCount = 24;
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
