#include "swatch.hpp"

#include <gmock/gmock.h>

namespace gnomon::test {
namespace {

constexpr glm::vec4 kClay{0.8f, 0.4f, 0.2f, 1.0f};

class Pbr : public Swatch {
public:
    // Lights and looks from head-on to grazing, at the highlight and away from it.
    void expectFormula(const Material& drawn, const Material& specified, double share = 0.015,
                       const glm::dvec3& coatNormal = kOverhead) {
        paint(drawn);
        for (const auto& [toLight, toEye] : {std::pair(kOverhead, kOverhead),
                                             {tilted(50.0), tilted(40.0, 180.0)},
                                             {tilted(70.0, 90.0), tilted(75.0, 250.0)},
                                             {tilted(60.0, 30.0), tilted(65.0)}}) {
            shine(toLight);
            seeFrom(toEye);
            EXPECT_TRUE(
                closeTo(radiance(), kPi * specifiedRadiance(specified, {toLight, toEye, kOverhead, coatNormal}), share))
                << "light at cosine " << toLight.y;
        }
    }
    void expectFormula(const Material& material) { expectFormula(material, material); }

    // The lux that a lamp delivers to a point, from the radiance there.
    double luxAt(const glm::dvec3& point, const glm::dvec3& lamp) {
        return valueAt(linearStill(), point).r / specifiedRadiance({}, {glm::normalize(lamp - point), kOverhead}).r;
    }
};

TEST_F(Pbr, FollowsTheCoreBrdf) {
    for (const float metallic : {0.0f, 0.4f, 1.0f}) {
        for (const float roughness : {0.2f, 0.6f, 1.0f})
            expectFormula({.baseColor = kClay, .metallic = metallic, .roughness = roughness});
    }
}

TEST_F(Pbr, ASunsColourAndTheExposureMultiply) {
    shine({.type = LightType::sun, .color = {1.0f, 0.5f, 0.25f}, .intensity = 800.0f}, kOverhead);
    settings.exposure = 0.001f;
    settings.ev = 2.0f;
    EXPECT_TRUE(closeTo(radiance(), glm::dvec3(3.2, 1.6, 0.8) * specifiedRadiance({}, {kOverhead, kOverhead})));
}

TEST_F(Pbr, APointLightFallsWithTheSquareAndTheRangeWindow) {
    for (const float range : {0.0f, 2.5f}) {
        for (const double distance : {0.5, 1.5, 2.2, 3.0}) {
            const glm::dvec3 lamp = distance * tilted(30.0);
            shine({.intensity = 10.0f, .range = range}, lamp);
            const double window = range > 0.0f ? std::max(1.0 - std::pow(distance / range, 4.0), 0.0) : 1.0;
            const double lux = 10.0 * window / (distance * distance);
            EXPECT_NEAR(luxAt(glm::dvec3(0.0), lamp), lux, 0.01 * lux) << distance << " m of " << range;
        }
    }
}

TEST_F(Pbr, ASpotFadesBetweenItsConesWhateverItsNodesScale) {
    shine({.type = LightType::spot, .intensity = 4.0f, .range = 2.0f, .innerCone = 0.3f, .outerCone = 0.7f}, kOverhead);
    for (const glm::dvec3 scale : {glm::dvec3(1.0), glm::dvec3(0.1, 7.0, 0.3)}) {
        Transform place = scene.transform(lightNode);
        place.scale = scale;
        scene.setTransform(lightNode, place);
        for (const int pixels : {0, 4, 8, 11, 15}) {
            const double x = 2.0 * pixels / size.x;
            const double squared = 1.0 + x * x;
            const double cone =
                std::clamp((1.0 / std::sqrt(squared) - std::cos(0.7)) / (std::cos(0.3) - std::cos(0.7)), 0.0, 1.0);
            const double lux = 4.0 * cone * cone * (1.0 - squared * squared / 16.0) / squared;
            EXPECT_NEAR(luxAt({x, 0.0, 0.0}, kOverhead), lux, 0.01 * lux) << x;
        }
    }
}

TEST_F(Pbr, FollowsIor) {
    for (const float ior : {0.0f, 1.0f, 1.33f, 2.42f})
        expectFormula({.baseColor = kClay, .roughness = 0.4f, .ior = ior});
}

TEST_F(Pbr, FollowsSpecular) {
    expectFormula({.baseColor = kClay, .roughness = 0.4f, .specular = 0.0f});
    expectFormula({.baseColor = kClay, .metallic = 0.3f, .specular = 0.6f, .specularColor = {40.0f, 3.0f, 0.5f}});
}

TEST_F(Pbr, FollowsSpecularGlossiness) {
    const Material material{.baseColor = kClay,
                            .roughness = 0.3f,
                            .shading = Shading::specularGlossiness,
                            .specularColor = {0.1f, 0.3f, 0.6f}};
    expectFormula(material);

    Material textured = material;
    textured.textures[TextureSlot::metallicRoughness] = rowOf({{255, 128, 64, 204}});
    Material product = material;
    product.specularColor *= glm::vec3(1.0f, decoded(128), decoded(64));
    product.roughness = 1.0f - 0.7f * 0.8f;
    expectFormula(textured, product);
}

TEST_F(Pbr, FollowsClearcoat) {
    expectFormula({.baseColor = kClay, .clearcoat = 1.0f, .clearcoatRoughness = 0.2f});
    expectFormula({.baseColor = kClay, .metallic = 1.0f, .clearcoat = 0.5f, .clearcoatRoughness = 0.5f});
}

TEST_F(Pbr, AClearcoatDimsTheEmissionUnderIt) {
    paint({.emissive = {0.5f, 0.25f, 0.0f}, .emissiveStrength = 4.0f, .clearcoat = 1.0f});
    seeFrom(tilted(70.0));
    const double fresnel = 0.04 + 0.96 * std::pow(1.0 - tilted(70.0).y, 5.0);
    EXPECT_TRUE(closeTo(radiance(), glm::dvec3(2.0, 1.0, 0.0) * (1.0 - fresnel)));
}

// The shader's table of the sheen's energy is a fit, good to 0.02; the base is scaled by what it leaves.
constexpr double kSheenShare = 0.03;

TEST_F(Pbr, FollowsSheen) {
    for (const float roughness : {0.3f, 0.6f, 1.0f}) {
        const Material cloth{.baseColor = kClay, .sheenColor = {0.2f, 0.5f, 0.9f}, .sheenRoughness = roughness};
        expectFormula(cloth, cloth, kSheenShare);
    }
}

TEST_F(Pbr, EachLayerTextureMultipliesItsFactor) {
    const Material factors{.baseColor = kClay,
                           .roughness = 0.4f,
                           .specularColor = glm::vec3(5.0f),
                           .clearcoat = 1.0f,
                           .clearcoatRoughness = 1.0f,
                           .clearcoatNormalScale = 0.5f,
                           .sheenColor = glm::vec3(1.0f),
                           .sheenRoughness = 1.0f};
    Material textured = factors;
    for (const TextureSlot slot :
         {TextureSlot::specular, TextureSlot::specularColor, TextureSlot::clearcoat, TextureSlot::clearcoatRoughness,
          TextureSlot::sheenColor, TextureSlot::sheenRoughness})
        textured.textures[slot] = rowOf({{204, 102, 51, 153}});
    textured.textures[TextureSlot::clearcoatNormal] = rowOf({{153, 128, 255, 255}});

    Material product = factors;
    product.sheenColor = {decoded(204), decoded(102), decoded(51)};
    product.specularColor *= product.sheenColor;
    product.specular = product.sheenRoughness = 0.6f;
    product.clearcoat = 0.8f;
    product.clearcoatRoughness = 0.4f;
    expectFormula(textured, product, kSheenShare, glm::normalize(glm::dvec3(0.1, 1.0, -0.002)));
}

TEST_F(Pbr, TransmissionReplacesDiffuseLightAndPassesALightBehind) {
    const Material glass{.baseColor = kClay, .metallic = 0.2f, .roughness = 0.5f, .transmission = 0.7f};
    expectFormula(glass);
    const Directions through{tilted(150.0, 180.0), tilted(20.0)};
    shine(through.toLight);
    seeFrom(through.toEye);
    EXPECT_TRUE(closeTo(radiance(), kPi * specifiedRadiance(glass, through)));
}

TEST_F(Pbr, GlassTintsWhatIsBehindItOnEveryProfile) {
    Material glass{.baseColor = kClay, .roughness = 0.0f, .transmission = 0.5f};
    glass.textures[TextureSlot::transmission] = rowOf({{204, 0, 0, 0}});
    paint(glass);
    settings.background.color = glm::vec3(1.0f);
    for (const Profile profile : {Profile::gl33, Profile::gl45, Profile::automatic}) {
        settings.profile = profile;
        EXPECT_TRUE(closeTo(radiance(), glm::dvec3(kClay) * (0.96 * 0.5 * 0.8)));
    }
}

TEST_F(Pbr, AVolumeAbsorbsByBeersLawOverItsScaledThickness) {
    Material glass{.baseColor = glm::vec4(1.0f),
                   .roughness = 0.0f,
                   .transmission = 1.0f,
                   .thickness = 0.5f,
                   .attenuationColor = {0.9f, 0.5f, 0.2f},
                   .attenuationDistance = 0.4f};
    glass.textures[TextureSlot::thickness] = rowOf({{0, 102, 0, 0}});
    paint(glass);
    scene.setTransform(square, {.scale = glm::dvec3(3.0)});
    settings.background.color = glm::vec3(1.0f);
    EXPECT_TRUE(closeTo(radiance(), 0.96 * glm::pow(glm::dvec3(0.9, 0.5, 0.2), glm::dvec3(0.5 * 0.4 * 3.0 / 0.4))));
}

// A white sheet under the swatch, whose edge runs along X.
class BehindGlass : public Swatch {
public:
    void placeEdge(double z) { scene.setTransform(sheet, at(0.0, -1.0, z + 1.0)); }

    NodeId sheet = addSheet(-1.0, {.baseColor = glm::vec4(1.0f), .shading = Shading::unlit});
};

TEST_F(BehindGlass, AVolumeBendsRaysBySnellsLaw) {
    const double bent = std::asin(std::sin(kPi / 4.0) / 1.5);
    paint({.baseColor = glm::vec4(1.0f),
           .roughness = 0.0f,
           .transmission = 1.0f,
           .thickness = float(1.0 / std::cos(bent))});
    seeFrom(tilted(45.0));
    placeEdge(-std::tan(bent) - 0.15);
    EXPECT_GT(radiance().r, 0.9);
    placeEdge(-std::tan(bent) + 0.15);
    EXPECT_LT(radiance().r, 0.01);
    placeEdge(-0.85); // Between the straight ray and the bent one.
    EXPECT_GT(radiance().r, 0.9);
}

TEST_F(BehindGlass, RoughnessBlursUnlessTheIndexIsOne) {
    placeEdge(0.1);
    const auto seenWith = [&](float roughness, float ior) {
        paint({.baseColor = glm::vec4(1.0f), .roughness = roughness, .ior = ior, .transmission = 1.0f});
        return radiance().r;
    };
    EXPECT_LT(seenWith(0.0f, 1.4f), 0.01);
    EXPECT_THAT(seenWith(0.9f, 1.4f), testing::AllOf(testing::Gt(0.15), testing::Lt(0.5)));
    EXPECT_LT(seenWith(0.9f, 1.0f), 0.01);
}

TEST_F(BehindGlass, BlendedSurfacesShowOnceOnEitherSide) {
    paint({.baseColor = glm::vec4(1.0f), .roughness = 0.0f, .transmission = 1.0f});
    addSheet(0.5, {.baseColor = {1.0f, 0.0f, 0.0f, 0.5f}, .shading = Shading::unlit, .alphaMode = AlphaMode::blend});
    addSheet(-0.5, {.baseColor = {0.0f, 1.0f, 0.0f, 0.5f}, .shading = Shading::unlit, .alphaMode = AlphaMode::blend});
    EXPECT_TRUE(closeTo(radiance(), glm::dvec3(0.5, 0.0, 0.0) + 0.5 * 0.96 * glm::dvec3(0.5, 1.0, 0.5)));
}

TEST_F(Pbr, ClearGlassMatchesTheBackgroundOrLetsItStayTransparent) {
    paint({.baseColor = glm::vec4(1.0f), .roughness = 0.0f, .ior = 1.0f, .transmission = 1.0f});
    settings.tonemap = ToneMap::neutral;
    settings.background.color = {0.2f, 0.4f, 0.6f};
    EXPECT_TRUE(shows(color(), {51, 102, 153}));
    settings.background.kind = Background::Kind::transparent;
    EXPECT_EQ(color().a, 0);
}

} // namespace
} // namespace gnomon::test
