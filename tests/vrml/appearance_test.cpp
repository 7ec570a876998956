#include "support/encoded.hpp"
#include "vrml/vrml_fixture.hpp"

namespace gnomon::test {
namespace {

constexpr const char* kHalfClearRed = "material Material { diffuseColor 1 0 0 transparency .5 emissiveColor 0 0 1 } ";
constexpr const char* kColoredFace =
    "IndexedFaceSet { coord Coordinate { point [0 0 0, 1 0 0, 0 1 0] } coordIndex [0 1 2] "
    "colorPerVertex FALSE color Color { color 0 1 0 } }";

const Texture& baseTexture(const Material& material) {
    return material.textures.at(TextureSlot::baseColor);
}

TEST_F(Vrml, MaterialHasTheStandardsDefaultsAndNoMaterialIsUnlitWhite) {
    loadGeometry("Box {}");
    EXPECT_EQ(material(), (Material{.baseColor = {0.8f, 0.8f, 0.8f, 1.0f},
                                    .shading = Shading::vrml,
                                    .specularColor = glm::vec3(0.0f),
                                    .ambientIntensity = 0.2f,
                                    .shininess = 0.2f}));
    load("Shape { geometry Box {} }");
    EXPECT_EQ(material().shading, Shading::vrmlUnlit);
    EXPECT_EQ(material().baseColor, glm::vec4(1.0f));
}

TEST_F(Vrml, TextureComponentsDecideWhatTheyReplace) {
    for (const auto& [image, baseColor, mode] : std::vector<std::tuple<std::string, glm::vec4, AlphaMode>>{
             {"0 0 0", {1, 0, 0, 0.5}, AlphaMode::blend},
             {"1 1 1 0x80", {1, 0, 0, 0.5}, AlphaMode::blend},
             {"1 1 2 0x80FF", {1, 0, 0, 1}, AlphaMode::opaque},
             {"1 1 3 0x808080", {1, 1, 1, 0.5}, AlphaMode::blend},
             {"2 1 4 0xFF0000FF 0xFF000000", {1, 1, 1, 1}, AlphaMode::mask},
             {"2 1 4 0xFF000000 0xFF000080", {1, 1, 1, 1}, AlphaMode::blend}}) {
        loadGeometry("Box {}", kHalfClearRed + ("texture PixelTexture { image " + image + " }"));
        EXPECT_EQ(material().baseColor, baseColor) << image;
        EXPECT_EQ(material().alphaMode, mode) << image;
    }
}

TEST_F(Vrml, ColorNodeReplacesDiffuseUnlessAnRgbTextureDoes) {
    loadGeometry(kColoredFace, kHalfClearRed + std::string("texture PixelTexture { image 1 1 1 0x80 }"));
    EXPECT_EQ(material().baseColor, glm::vec4(1, 1, 1, 0.5));
    EXPECT_EQ(mesh().colors.at(0), glm::vec4(0, 1, 0, 1));
    loadGeometry(kColoredFace, "texture PixelTexture { image 1 1 3 0x808080 }");
    EXPECT_THAT(mesh().colors, IsEmpty());
}

TEST_F(Vrml, LinesAreUnlitInTheEmissiveColor) {
    loadGeometry("IndexedLineSet { coord Coordinate { point [0 0 0, 1 0 0] } coordIndex [0 1] }", kHalfClearRed);
    EXPECT_EQ(material().shading, Shading::vrmlUnlit);
    EXPECT_EQ(material().baseColor, glm::vec4(0, 0, 1, 0.5));
}

TEST_F(Vrml, PixelTextureStartsAtTheBottomLeft) {
    loadGeometry("Box {}", "texture PixelTexture { image 1 2 4 0x01020304 4294967295 repeatT FALSE }");
    const Texture& texture = baseTexture(material());
    EXPECT_EQ(texture.image->at(0, 1), glm::u8vec4(1, 2, 3, 4));
    EXPECT_EQ(texture.image->at(0, 0), glm::u8vec4(255));
    EXPECT_EQ(texture.sampler.wrapU, Wrap::repeat);
    EXPECT_EQ(texture.sampler.wrapV, Wrap::clamp);
}

TEST_F(Vrml, TextureTransformMovesThenTurnsThenScales) {
    loadGeometry("Box {}", "texture PixelTexture { image 1 1 1 0 } textureTransform TextureTransform "
                           "{ translation 1 0 center 0 1 rotation 1.5707963 scale 2 3 }");
    // (0, 0) + translation + center is (1, 1); turned, (-1, 1); scaled, (-2, 3); less the center, (-2, 2).
    EXPECT_TRUE(isNear(baseTexture(material()).transform * glm::vec3(0, 1 - 0, 1), {-2, 1 - 2, 1}));
}

TEST_F(Vrml, ImageTextureTakesTheFirstUrlThatDecodesAndSharesIt) {
    folder.write("maps/my wood.png", pngOf(Image(2, 2, {10, 20, 30, 255})));
    folder.write("text.png", "not an image");
    load(R"(Shape { geometry Box {} appearance Appearance { texture ImageTexture {
              url [ "urn:textures:wood.png" "text.png" "maps\my wood.png" ] } } }
            Shape { geometry Box {} appearance Appearance { texture ImageTexture { url "maps/my%20wood.png" } } })");
    EXPECT_EQ(baseTexture(material(0)).image->at(0, 0), glm::u8vec4(10, 20, 30, 255));
    EXPECT_EQ(shape(0).material, shape(1).material);
    EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Vrml, MissingTextureWarnsAndLeavesThePlainMaterial) {
    loadGeometry("Box {}",
                 kHalfClearRed + std::string(R"(texture ImageTexture { url [ "urn:maps:wood" "gone.png" ] })"));
    EXPECT_EQ(material().baseColor, glm::vec4(1, 0, 0, 0.5));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("gone.png")));
}

TEST_F(Vrml, LampsArePlacedAimedAndScaledWithTheirGroup) {
    load(R"(Transform { scale 2 2 2 children DEF Spot SpotLight { location 0 1 0 direction 3 0 0 radius 10
              attenuation 1 2 4 beamWidth .2 cutOffAngle .5 ambientIntensity .25 intensity .5 color 1 0 0 } }
            DEF Off PointLight { on FALSE } DEF NoReach PointLight { radius 0 })");
    const Light& spot = *scene.light(scene.find("Spot"));
    EXPECT_EQ(spot,
              (Light{LightType::spot, {1, 0, 0}, 0.5f, 20.0f, 0.2f, 0.5f, true, {}, VrmlLight{0.25f, {1, 1, 1}}}));
    EXPECT_TRUE(isNear(worldPoint("Spot", {0, 0, -1}), {2, 2, 0}));
    EXPECT_FALSE(scene.light(scene.find("Off"))->enabled);
    EXPECT_FALSE(scene.light(scene.find("NoReach"))->enabled);
}

TEST_F(Vrml, DirectionalLightIsScopedToItsGroup) {
    load("DEF Top DirectionalLight { direction 0 0 1 } DEF G Group { children DEF In DirectionalLight { direction 0 0 "
         "0 } }");
    EXPECT_FALSE(scene.light(scene.find("Top"))->vrml->scope);
    EXPECT_EQ(scene.light(scene.find("In"))->vrml->scope, scene.find("G"));
    EXPECT_TRUE(isNear(worldPoint("Top", {0, 0, -1}), {0, 0, 1}));
    EXPECT_TRUE(isNear(worldPoint("In", {0, 0, -1}), {0, 0, -1}));
}

TEST_F(Vrml, ShadowFieldsReachLightsAndNodes) {
    load(R"(PROTO Lamp [ field SFBool casts FALSE ] { PointLight { castShadows IS casts shadowMapResolution 256
              shadowMipBias -1.5 shadowFlags [ "NO_STATIC_CACHE" ] shadowRate "HIGH" shadowStrength 7 } }
            Lamp { casts TRUE } SpotLight { shadows FALSE } DirectionalLight {}
            DEF Ghost Shape { castShadows FALSE })");
    EXPECT_EQ(scene.light(scene.lights().at(0))->shadow,
              (ShadowOptions{
                  .cast = true, .resolution = 256, .mipBias = -1.5f, .staticCache = false, .rate = ShadowRate::high}));
    EXPECT_EQ(scene.light(scene.lights().at(1))->shadow.cast, std::optional(false));
    EXPECT_EQ(scene.light(scene.lights().at(2))->shadow.cast, std::nullopt);
    EXPECT_FALSE(scene.flags(scene.find("Ghost")).castShadows);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("shadowStrength is ignored")));
}

TEST_F(Vrml, ViewpointsBecomeNamedCameras) {
    load(
        R"(DEF Front Viewpoint {} DEF V Viewpoint { description "Side" position 5 0 0 orientation 0 1 0 1.5707963 fieldOfView 1 })");
    ASSERT_THAT(scene.cameras(), ElementsAre(scene.find("Front"), scene.find("Side")));
    EXPECT_TRUE(isNear(worldPoint("Front"), {0, 0, 10}));
    EXPECT_TRUE(isNear(worldPoint("Side", {0, 0, -5}), {0, 0, 0}));
    EXPECT_EQ(*scene.camera(scene.find("Side")), (Camera{.yfov = 1.0, .fitShorterSide = true}));
}

TEST_F(Vrml, TheFirstOfEachBindableMakesTheAtmosphere) {
    load("");
    EXPECT_EQ(*scene.atmosphere(), Atmosphere{});
    load(R"(NavigationInfo { headlight FALSE } NavigationInfo {}
            Transform { rotation 0 1 0 1.5707963 scale 2 2 2 children [
              Fog { visibilityRange 10 fogType "EXPONENTIAL" color 1 0 0 }
              DEF Sky Background { skyColor [0 0 1, 1 1 1, 0 0 0] skyAngle 1.5 } ] }
            Fog {} Background {})");
    EXPECT_EQ(*scene.atmosphere(),
              (Atmosphere{false, {{1, 0, 0}, 20.0f, true}, Backdrop{{{0, 0, 1}, {1, 1, 1}}, {1.5f}}}));
    EXPECT_EQ(scene.atmosphereNode(), scene.find("Sky"));
}

} // namespace
} // namespace gnomon::test
