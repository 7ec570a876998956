#include "swatch.hpp"

namespace gnomon::test {
namespace {

constexpr glm::dvec3 kGreenish{0.0, 153.0, 51.0};

// A world with a square of diffuseColor 0 0.6 0.2, and no headlight.
class World : public Swatch {
public:
    World() {
        paint(material);
        scene.setLight(lightNode, std::nullopt);
        scene.setAtmosphere(scene.root(), {.headlight = false});
        settings.tonemap = ToneMap::neutral;
        settings.exposure = 0.0f;
        settings.background = {};
    }

    // The backdrop's colour in a direction.
    glm::ivec4 toward(const glm::dvec3& direction) {
        scene.setTransform(square, {.scale = glm::dvec3(0.0)});
        seeFrom(-direction);
        return color();
    }

    Material material{
        .baseColor = {0.0f, 0.6f, 0.2f, 1.0f}, .shading = Shading::vrml, .specularColor = glm::vec3(0.0f)};
    Light sun{.type = LightType::sun, .vrml = VrmlLight{}};
};

TEST_F(World, TheHeadlightShowsTheDiffuseColourAsADisplayValue) {
    EXPECT_TRUE(shows(color(), {0, 0, 0}));
    scene.setAtmosphere(scene.root(), {});
    EXPECT_EQ(color(), glm::ivec4(0, 153, 51, 255));
    seeFrom(tilted(60.0, 40.0));
    EXPECT_TRUE(shows(color(), 0.5 * kGreenish));
}

TEST_F(World, SumsEmissiveAmbientDiffuseAndSpecularTerms) {
    material.emissive = {0.1f, 0.0f, 0.2f};
    material.specularColor = {0.8f, 0.3f, 0.5f};
    material.ambientIntensity = 0.5f;
    material.shininess = 0.1f;
    paint(material);
    sun.color = {1.0f, 0.8f, 0.6f};
    sun.intensity = 0.7f;
    sun.vrml->ambientIntensity = 0.4f;
    shine(sun, tilted(40.0));
    const glm::dvec3 diffuse = kGreenish / 255.0;
    const glm::dvec3 direct = diffuse * tilted(40.0).y + glm::dvec3(0.8, 0.3, 0.5) * std::pow(tilted(20.0).y, 12.8);
    const glm::dvec3 sum = glm::dvec3(0.1, 0.0, 0.2) + glm::dvec3(sun.color) * (0.4 * 0.5 * diffuse + 0.7 * direct);
    EXPECT_TRUE(shows(color(), 255.0 * sum));
}

TEST_F(World, ALampIsAttenuatedNeverAmplifiedAndEndsAtItsRadius) {
    const Light lamp{.range = 3.0f, .vrml = VrmlLight{.attenuation = {0.2f, 0.5f, 0.25f}}};
    for (const auto& [distance, share] : {std::pair(0.5, 1.0), {2.0, 1.0 / 2.2}, {2.9, 1.0 / 3.7525}, {3.1, 0.0}}) {
        shine(lamp, distance * kOverhead);
        EXPECT_TRUE(shows(color(), share * kGreenish)) << distance;
    }
}

TEST_F(World, ASpotFallsLinearlyInAngleFromItsBeam) {
    shine({.type = LightType::spot, .innerCone = 0.3f, .outerCone = 0.7f, .vrml = VrmlLight{}}, kOverhead);
    const Image picture = still();
    for (const int pixels : {0, 4, 8, 11, 15}) {
        const double x = 2.0 * pixels / size.x;
        const double beam = std::clamp((std::atan(x) - 0.7) / (0.3 - 0.7), 0.0, 1.0);
        EXPECT_TRUE(shows(valueAt(picture, {x, 0.0, 0.0}), kGreenish * beam * std::cos(std::atan(x)))) << x;
    }
}

TEST_F(World, ASunLightsOnlyItsScope) {
    const NodeId group = scene.addNode();
    sun.vrml->scope = group;
    shine(sun, kOverhead);
    EXPECT_TRUE(shows(color(), {0, 0, 0}));
    scene.reparent(square, group);
    EXPECT_TRUE(shows(color(), kGreenish));
}

TEST_F(World, FogFollowsBothFormulasFiveMetresAway) {
    const glm::dvec3 fog(255.0, 0.0, 102.0);
    for (const auto& [exponential, clear] : {std::pair(false, 0.75), {true, std::exp(-5.0 / 15.0)}}) {
        scene.setAtmosphere(scene.root(), {.fog = {fog / 255.0, 20.0f, exponential}});
        EXPECT_TRUE(shows(color(), glm::mix(fog, kGreenish, clear)));
        scene.setAtmosphere(scene.root(), {.fog = {fog / 255.0, 4.0f, exponential}});
        EXPECT_TRUE(shows(color(), fog));
    }
}

TEST_F(World, TexturesAndBlendsInDisplayValues) {
    Material veil{.baseColor = {1.0f, 1.0f, 1.0f, 0.5f}, .shading = Shading::vrmlUnlit, .alphaMode = AlphaMode::blend};
    veil.textures[TextureSlot::baseColor] = rowOf({{128, 20, 200, 255}});
    addSheet(0.5, veil);
    shine(sun, kOverhead);
    EXPECT_TRUE(shows(color(), 0.5 * (kGreenish + glm::dvec3(128, 20, 200))));
}

TEST_F(World, InAMixedSceneItsResultIsDecodedAndItsLightIsPiLux) {
    settings.exposure = 1.0f;
    addSquare({0.7, 0.1, 0.0}, 0.4f);
    shine(sun, kOverhead);
    const HdrImage picture = linearStill();
    EXPECT_TRUE(closeTo(valueAt(picture, {0.0, 0.0, 0.0}), {0.0, decoded(153), decoded(51)}));
    EXPECT_TRUE(closeTo(valueAt(picture, {0.7, 0.0, 0.0}), kPi * specifiedRadiance({}, {kOverhead, kOverhead})));
}

TEST_F(World, ABackdropBlendsItsSkyAndPutsItsGroundInFront) {
    const NodeId holder = scene.root();
    scene.setAtmosphere(holder, {.backdrop = Backdrop{.skyColors = {{0.0f, 0.0f, 1.0f}, {1.0f, 1.0f, 1.0f}},
                                                      .skyAngles = {glm::radians(80.0f)},
                                                      .groundColors = {{0.0f, 0.0f, 0.0f}, {0.0f, 0.8f, 0.0f}},
                                                      .groundAngles = {glm::radians(60.0f)}}});
    EXPECT_TRUE(shows(toward(kOverhead), {0, 0, 255}));
    EXPECT_TRUE(shows(toward(tilted(20.0, 70.0)), {63.75, 63.75, 255}));
    EXPECT_TRUE(shows(toward(tilted(119.0)), {255, 255, 255}));
    EXPECT_TRUE(shows(toward(tilted(150.0)), {0, 102, 0}));

    scene.setTransform(holder, {.rotation = glm::angleAxis(kPi / 2.0, glm::dvec3(1.0, 0.0, 0.0))});
    EXPECT_TRUE(shows(toward({0.0, 0.0, 1.0}), {0, 0, 255}));
    settings.background = {Background::Kind::color, {0.2f, 0.4f, 0.6f}};
    EXPECT_TRUE(shows(color(), {51, 102, 153}));
}

TEST_F(World, PanoramaSidesAreUprightFromInsideAndShowTheSkyThroughTheirAlpha) {
    Backdrop backdrop{.skyColors = {{0.0f, 0.0f, 1.0f}}};
    for (std::size_t side = 0; side < 6; ++side) {
        Image image(2, 2, glm::u8vec4(0));
        image.at(1, 0) = {40 * side, 255, 0, 255};
        backdrop.panorama.at(side) = std::make_shared<Image>(image);
    }
    scene.setAtmosphere(scene.root(), {.backdrop = backdrop});
    const glm::dmat3 axis(1.0);
    // Ahead and up. The top and the bottom are seen by tilting the view of the front.
    const std::array<std::pair<glm::dvec3, glm::dvec3>, 6> looks{{{axis[0], axis[1]},
                                                                  {-axis[0], axis[1]},
                                                                  {axis[1], axis[2]},
                                                                  {-axis[1], -axis[2]},
                                                                  {axis[2], axis[1]},
                                                                  {-axis[2], axis[1]}}};
    for (std::size_t side = 0; side < 6; ++side) {
        const auto& [ahead, up] = looks.at(side);
        const glm::dvec3 right = glm::cross(ahead, up);
        EXPECT_TRUE(shows(toward(ahead + 0.7 * (up + right)), {40 * side, 255, 0})) << side;
        EXPECT_TRUE(shows(toward(ahead + 0.7 * (up - right)), {0, 0, 255})) << side;
    }
    backdrop.panorama.back() = nullptr;
    scene.setAtmosphere(scene.root(), {.backdrop = backdrop});
    EXPECT_TRUE(shows(toward({0.7, 0.7, -1.0}), {0, 0, 255}));
}

} // namespace
} // namespace gnomon::test
