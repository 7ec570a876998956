#include "swatch.hpp"

#include <glm/gtc/color_space.hpp>
#include <gmock/gmock.h>

namespace gnomon::test {
namespace {

using Surface = Swatch;

constexpr glm::u8vec4 kRedTexel{255, 0, 0, 255};
constexpr glm::u8vec4 kGreenTexel{0, 255, 0, 255};

Material unlit(const glm::vec4& color, AlphaMode mode = AlphaMode::opaque) {
    return {.baseColor = color, .shading = Shading::unlit, .alphaMode = mode};
}

Material glowing(const glm::vec3& radiance) {
    return {.emissive = radiance / 16.0f, .emissiveStrength = 16.0f};
}

glm::dvec3 encoded(const glm::dvec3& linear) {
    return 255.0 * glm::convertLinearToSRGB(linear, 2.4);
}

MeshData squareData() {
    return *planeMesh(glm::vec2(2.0f));
}

// As Khronos publishes it.
glm::dvec3 pbrNeutral(glm::dvec3 color) {
    const double least = std::min({color.r, color.g, color.b});
    color -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    const double peak = std::max({color.r, color.g, color.b});
    if (peak < 0.76) return color;
    const double newPeak = 1.0 - 0.24 * 0.24 / (peak + 0.24 - 0.76);
    return glm::mix(color * (newPeak / peak), glm::dvec3(newPeak), 1.0 - 1.0 / (0.15 * (peak - newPeak) + 1.0));
}

TEST_F(Surface, TheNeutralAndClampingToneMapsFollowTheirFormulas) {
    for (const glm::vec3 light :
         {glm::vec3(0.03f, 0.1f, 0.2f), {0.5f, 0.3f, 0.2f}, {1.0f, 1.0f, 1.0f}, {6.0f, 1.5f, 0.5f}}) {
        paint(glowing(light));
        settings.tonemap = ToneMap::neutral;
        EXPECT_TRUE(shows(color(), encoded(pbrNeutral(light))));
        settings.tonemap = ToneMap::none;
        EXPECT_TRUE(shows(color(), encoded(glm::min(light, 1.0f))));
    }
}

TEST_F(Surface, AcesKeepsGreysGreyAndRollsOffTowardWhite) {
    settings.tonemap = ToneMap::aces;
    for (const float grey : {0.02f, 0.18f, 1.0f, 8.0f}) {
        paint(glowing(glm::vec3(grey)));
        const double x = grey / 0.6;
        const double fit = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
        EXPECT_TRUE(shows(color(), encoded(glm::dvec3(fit))));
    }
}

TEST_F(Surface, UnlitShowsItsColourWhateverTheLightExposureAndToneMap) {
    Material sign = unlit({1.0f, decoded(128), decoded(20), 1.0f});
    sign.emissive = glm::vec3(1.0f);
    paint(sign);
    shine(kOverhead);
    settings.exposure = 5.0f;
    for (const ToneMap toneMap : {ToneMap::neutral, ToneMap::aces}) {
        settings.tonemap = toneMap;
        EXPECT_TRUE(shows(color(), {255, 128, 20}));
    }
    addSheet(0.5, unlit(glm::vec4(0.0f), AlphaMode::blend));
    EXPECT_TRUE(shows(color(), {255, 128, 20}));
}

TEST_F(Surface, BlendedUnlitKeepsItsColourBelowTheNeutralCurvesKnee) {
    paint(unlit({decoded(200), decoded(128), decoded(20), 1.0f}, AlphaMode::blend));
    settings.tonemap = ToneMap::neutral;
    EXPECT_TRUE(shows(color(), {200, 128, 20}));
}

TEST_F(Surface, BlendsFromFarToNearFromEitherSide) {
    scene.remove(square);
    for (const int channel : {1, 2, 0}) {
        Material veil = unlit({0.0f, 0.0f, 0.0f, 0.5f}, AlphaMode::blend);
        veil.baseColor[channel] = 1.0f;
        veil.doubleSided = true;
        addSheet(-0.1 * channel, veil);
    }
    EXPECT_TRUE(closeTo(radiance(), {0.5, 0.25, 0.125}));
    seeFrom(-kOverhead);
    EXPECT_TRUE(closeTo(radiance(), {0.125, 0.25, 0.5}));
    settings.background.kind = Background::Kind::transparent;
    EXPECT_NEAR(color().a, 255.0 * 0.875, 1.0);
}

TEST_F(Surface, ABlendedMeshDrawsItsFarSideFirst) {
    MeshData box = *boxMesh();
    for (const glm::vec3& position : box.positions) box.colors.emplace_back(position.y > 0.0f, position.y < 0.0f, 0, 1);
    Material veil = unlit({1.0f, 1.0f, 1.0f, 0.5f}, AlphaMode::blend);
    veil.doubleSided = true;
    paint(veil);
    scene.setShapes(square, {{makeMesh(box), paintId}});
    for (const double mirror : {1.0, -1.0}) {
        scene.setTransform(square, {.scale = {mirror, 1.0, 1.0}});
        seeFrom(kOverhead);
        EXPECT_TRUE(closeTo(radiance(), {0.5, 0.25, 0.0}));
        seeFrom(-kOverhead);
        EXPECT_TRUE(closeTo(radiance(), {0.25, 0.5, 0.0}));
    }
}

TEST_F(Surface, AMaskIsSolidFromItsCutoffUpAndOpaqueIgnoresAlpha) {
    Material leaf = unlit({1.0f, 1.0f, 1.0f, 0.5f}, AlphaMode::mask);
    leaf.textures[TextureSlot::baseColor] = rowOf({{255, 255, 255, 204}});
    for (const auto& [cutoff, seen] : {std::pair(0.39f, 255), {0.41f, 0}}) {
        leaf.alphaCutoff = cutoff;
        paint(leaf);
        EXPECT_EQ(color().r, seen);
    }
    leaf.alphaMode = AlphaMode::opaque;
    paint(leaf);
    EXPECT_EQ(color().r, 255);
}

TEST_F(Surface, WrapsAndFiltersAsTheSamplerSays) {
    Material material = unlit(glm::vec4(1.0f));
    Texture& texture = material.textures[TextureSlot::baseColor] = rowOf({kRedTexel, kGreenTexel});
    const auto greenAt = [&](float u, Wrap wrap) {
        texture.transform[2].x = u - 0.5f;
        texture.sampler.wrapU = wrap;
        paint(material);
        return radiance().g;
    };
    EXPECT_EQ(greenAt(1.25f, Wrap::repeat), 0.0);
    EXPECT_EQ(greenAt(2.25f, Wrap::clamp), 1.0);
    EXPECT_EQ(greenAt(1.25f, Wrap::mirror), 1.0);
    EXPECT_EQ(greenAt(1.75f, Wrap::mirror), 0.0);
    EXPECT_EQ(greenAt(0.375f, Wrap::clamp), 0.0);
    texture.sampler.smoothNear = true;
    EXPECT_NEAR(greenAt(0.375f, Wrap::clamp), 0.25, 0.01) << "texels are decoded before they are mixed";
}

TEST_F(Surface, ReadsTheChosenUvSetThroughItsTransform) {
    MeshData data = squareData();
    data.uvSets.emplace_back(data.positions.size(), glm::vec2(0.1f, 0.4f));
    scene.setShapes(square, {{makeMesh(data), paintId}});
    Material material = unlit(glm::vec4(1.0f));
    Texture& texture = material.textures[TextureSlot::baseColor] =
        rowOf({kRedTexel, kRedTexel, kRedTexel, kGreenTexel, kRedTexel});
    texture.uvSet = 1;
    texture.transform = {0.0f, -2.0f, 0.0f, 2.0f, 0.0f, 0.0f, -0.1f, 0.0f, 1.0f}; // u is 2 v - 0.1.
    paint(material);
    EXPECT_TRUE(shows(color(), {0, 255, 0}));
}

TEST_F(Surface, CoreTexturesUseTheirChannelsAndColourSpaces) {
    Material material{.baseColor = glm::vec4(1.0f), .metallic = 1.0f, .roughness = 1.0f, .emissive = glm::vec3(0.5f)};
    for (const TextureSlot slot : {TextureSlot::baseColor, TextureSlot::metallicRoughness, TextureSlot::emissive})
        material.textures[slot] = rowOf({{204, 102, 153, 255}});
    paint(material);
    shine(tilted(20.0));
    const glm::dvec3 linear(decoded(204), decoded(102), decoded(153));
    const Material product{.baseColor = {linear, 1.0}, .metallic = 0.6f, .roughness = 0.4f};
    EXPECT_TRUE(closeTo(radiance(), 0.5 * linear + kPi * specifiedRadiance(product, {tilted(20.0), kOverhead})));
}

// On the square U runs along +X and the image's top is at -Z, so a map's X and Y are +X and -Z.
TEST_F(Surface, ANormalMapBendsAlikeWithAndWithoutTangentsMirroredAndFromBehind) {
    Material bumpy{.doubleSided = true, .normalScale = 0.5f};
    bumpy.textures[TextureSlot::normal] = rowOf({{204, 230, 204, 255}});
    paint(bumpy);
    const glm::vec3 bent = glm::normalize(glm::vec3(0.5f * 0.6f, 0.6f, -0.5f * 0.804f));
    for (unsigned cases = 0; cases < 16; ++cases) {
        const auto sign = [&](unsigned bit) { return (cases & bit) != 0 ? -1.0f : 1.0f; };
        const float uvMirror = sign(1);
        const float nodeMirror = sign(2);
        const float side = sign(4);
        MeshData data = squareData();
        for (glm::vec2& uv : data.uvSets[0]) uv.x *= uvMirror;
        data.tangents.assign(sign(8) < 0.0f ? data.positions.size() : 0, {uvMirror, 0.0f, 0.0f, uvMirror});
        scene.setShapes(square, {{makeMesh(data), paintId}});
        scene.setTransform(square, {.scale = {nodeMirror, 1.0, 1.0}});
        seeFrom(double(side) * kOverhead);
        const Frame frame = renderer().render(scene, view, size, {.color = false, .normals = true});
        EXPECT_TRUE(near(frame.normals.at(10, 10), side * bent * glm::vec3(uvMirror * nodeMirror, 1.0f, 1.0f), 0.01))
            << cases;
    }
}

TEST_F(Surface, LinesAndPointsWithoutNormalsShowUnlit) {
    paint({.baseColor = {0.0f, 1.0f, 0.0f, 1.0f}});
    for (const Topology topology : {Topology::lines, Topology::points}) {
        scene.setShapes(
            square,
            {{makeMesh({.topology = topology, .positions = {{-0.5f, 0.0f, 0.0f}, {0.5f, 0.0f, 0.0f}}}), paintId}});
        EXPECT_TRUE(shows(valueAt(still(), {-0.47, 0.0, 0.0}), {0, 255, 0}));
    }
}

TEST_F(Surface, TexturesPastTheUnitsAreDroppedInSlotOrderWithOneWarning) {
    Material material{.baseColor = glm::vec4(1.0f), .metallic = 1.0f, .roughness = 1.0f, .emissive = glm::vec3(0.5f)};
    material.textures = {{TextureSlot::emissive, rowOf({kRedTexel})},
                         {TextureSlot::metallicRoughness, rowOf({{0, 102, 0, 255}})},
                         {TextureSlot::baseColor, rowOf({kGreenTexel})}};
    paint(material);
    shine(kOverhead);
    settings.textureUnits = 9;
    const Material kept{.baseColor = {0.0f, 1.0f, 0.0f, 1.0f}, .roughness = 0.4f};
    for (int frame = 0; frame < 2; ++frame)
        EXPECT_TRUE(closeTo(radiance(), 0.5 + kPi * specifiedRadiance(kept, {kOverhead, kOverhead})));
    EXPECT_THAT(warnings(),
                testing::ElementsAre(testing::HasSubstr("has 3 textures, and there are texture units for 2")));
}

TEST_F(Surface, TheGroundShowsOnlyShadows) {
    scene.remove(square);
    addBox({0.0, 0.2, 0.0}, glm::dvec3(0.4));
    shine(tilted(45.0));
    settings.shadows = ShadowMode::on;
    settings.ground = true;
    settings.background.kind = Background::Kind::transparent;
    const Image picture = still();
    EXPECT_EQ(valueAt(picture, {0.0, 0.0, 0.0}).a, 255);
    EXPECT_EQ(valueAt(picture, {0.0, 0.0, 0.6}).a, 0);
    const glm::ivec4 shadow = valueAt(picture, {0.0, 0.0, -0.4});
    EXPECT_TRUE(shows(shadow, {0, 0, 0}));
    EXPECT_THAT(shadow.a, testing::AllOf(testing::Gt(64), testing::Lt(224)));
}

} // namespace
} // namespace gnomon::test
