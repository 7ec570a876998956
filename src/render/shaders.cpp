#include "render/shaders.hpp"

#include <array>

namespace gnomon {
namespace {

constexpr std::array kSamplers{
    gl::SamplerUnit{"materialTable", unit::kMaterialTable},
    gl::SamplerUnit{"lightTable", unit::kLightTable},
    gl::SamplerUnit{"lightLists", unit::kLightLists},
    gl::SamplerUnit{"shadowAtlas", unit::kShadowCompares},
    gl::SamplerUnit{"shadowCubes", unit::kShadowCompares + 1, CubeTier::kMost},
    gl::SamplerUnit{"shadowDepths", unit::kShadowDepths},
    gl::SamplerUnit{"shadowCubeDepths", unit::kShadowDepths + 1, CubeTier::kMost},
    gl::SamplerUnit{"environmentMap", unit::kEnvironment},
    gl::SamplerUnit{"skyGradient", unit::kSkyGradient},
    gl::SamplerUnit{"panorama", unit::kPanorama},
    gl::SamplerUnit{"source", unit::kSource},
    gl::SamplerUnit{"materialTextures", unit::kMaterialTextures, ShadowBudget::kTextureSlots},
    gl::SamplerUnit{"depthBuffer", unit::kDepthBuffer},
    gl::SamplerUnit{"surfaceWords", unit::kSurfaceWords, 4},
    gl::SamplerUnit{"earlierMean", unit::kEarlierMean},
    gl::SamplerUnit{"tileTable", unit::kTileTable},
};
constexpr int kGroupSide = 8;

} // namespace

Shaders::Shaders(gl::Device& gl) : gl_(&gl), programs_(gl, kSamplers), framebuffer_(gl), noAttributes_(gl) {}

GLuint Shaders::use(std::string_view vertex, std::string_view fragment, const gl::Defines& defines) {
    return programs_.use({{GL_VERTEX_SHADER, vertex}, {GL_FRAGMENT_SHADER, fragment}}, defines);
}

void Shaders::run(std::string_view screen, const gl::Defines& defines, const gl::Texture2D& result) {
    if (!gl_->caps().compute) {
        use("screen.vert", screen, defines);
        gl::drawInto(*gl_, framebuffer_, std::array{&result});
        drawBare(0, 3);
        return;
    }
    programs_.use({{GL_COMPUTE_SHADER, screen}}, gl::Defines(defines).set("COMPUTE", kGroupSide));
    gl_->BindImageTexture(0, result.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, result.format().internal);
    const glm::uvec2 groups((result.size() + kGroupSide - 1) / kGroupSide);
    gl_->DispatchCompute(groups.x, groups.y, 1);
    gl_->MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void Shaders::runIn(std::span<const Rect> rects, std::string_view screen, const gl::Defines& defines,
                    const gl::Texture2D& result) {
    if (rects.empty()) return;
    use("screen.vert", screen, defines);
    gl::drawInto(*gl_, framebuffer_, std::array{&result});
    gl_->Enable(GL_SCISSOR_TEST);
    for (const Rect& rect : rects) {
        gl_->Scissor(rect.min.x, rect.min.y, rect.size().x, rect.size().y);
        drawBare(0, 3);
    }
    gl_->Disable(GL_SCISSOR_TEST);
}

void Shaders::drawBare(GLint first, GLsizei count) const {
    gl_->BindVertexArray(noAttributes_.name());
    gl_->DrawArrays(GL_TRIANGLES, first, count);
}

void Shaders::readFrom(const gl::Texture2D& texture) const {
    gl::drawInto(*gl_, framebuffer_, std::array{&texture});
}

} // namespace gnomon
