// The options of lights, nodes and the renderer, and the ways of drawing that must agree.
#include "rendering.hpp"
#include "support/random_edits.hpp"

#include <glm/gtc/color_space.hpp>
#include <set>

namespace gnomon::test {
namespace {

/// A square 1 m above the middle of a floor, with a light straight above it.
class Options : public Rendering {
public:
    Options() {
        size = {96, 72};
        lookDown(1.5);
    }

    void build(LightType type, const ShadowOptions& shadow = {}) {
        scene = {};
        floor = addFloor();
        square = addSquare({0.0, 1.0, 0.0}, 1.0f);
        light = addLight(type, {0.0, 4.0, 0.0}, {}, shadow);
    }
    float middle(Path path = Path::still) { return valueAt(visibility(path), glm::dvec3(0.0)); }
    std::int64_t sliceBytes(LightType type, const ShadowOptions& shadow) {
        build(type, shadow);
        return frames().shadowBytesUsed;
    }

    NodeId floor;
    NodeId square;
    NodeId light;
};

TEST_F(Options, MarksAndModesDecideWhichLightsCast) {
    build(LightType::point, {.cast = false});
    EXPECT_EQ(middle(), 1.0f);
    settings.shadows = ShadowMode::marked;
    build(LightType::point);
    EXPECT_EQ(middle(), 1.0f);
    EXPECT_EQ(renderer().stats().shadowedLights, 0);
    build(LightType::point, {.cast = true});
    EXPECT_EQ(middle(), 0.0f);
    EXPECT_EQ(renderer().stats().shadowedLights, 1);
    settings.shadows = ShadowMode::off;
    EXPECT_EQ(middle(), 1.0f);
    EXPECT_EQ(renderer().stats().slicesDrawn, 0);
}

TEST_F(Options, ALightsStrengthAndTheGlobalOneMultiply) {
    settings.shadowStrength = 0.5f;
    for (const LightType type : kLightTypes) {
        build(type, {.strength = 0.6f});
        EXPECT_NEAR(middle(), 0.7f, 1e-4f) << nameOf(type);
    }
}

TEST_F(Options, NodesChooseWhetherToCastAndToReceive) {
    for (const LightType type : kLightTypes) {
        for (const Path path : kPaths) {
            SCOPED_TRACE(testing::Message() << nameOf(type) << ", " << nameOf(path));
            build(type);
            EXPECT_EQ(middle(path), 0.0f);
            scene.setFlags(square, {.castShadows = false});
            EXPECT_EQ(middle(path), 1.0f);
            scene.setFlags(square, {});
            scene.setFlags(floor, {.receiveShadows = false});
            EXPECT_EQ(middle(path), 1.0f);
        }
    }
}

TEST_F(Options, BiasIsInTexelsAndSlopeBiasNeedsASlope) {
    for (const LightType type : {LightType::sun, LightType::spot}) {
        SCOPED_TRACE(nameOf(type));
        // With 64 texels over some 5 m, the square is about 12 texels up.
        build(type, {.bias = 3.0f, .resolution = 64});
        EXPECT_EQ(middle(), 0.0f);
        build(type, {.bias = 40.0f, .resolution = 64});
        EXPECT_EQ(middle(), 1.0f);
        build(type, {.slopeScaleBias = 40.0f, .resolution = 64});
        EXPECT_EQ(middle(), 0.0f);
        scene.setTransform(light, lookAt({3.0, 3.0, 0.0}, glm::dvec3(0.0)));
        scene.setTransform(square, at(1.0, 1.0, 0.0));
        EXPECT_EQ(middle(), 1.0f);
    }
}

TEST_F(Options, BackFaceShadowsLeaveOutWhatFacesTheLight) {
    for (const LightType type : kLightTypes) {
        SCOPED_TRACE(nameOf(type));
        build(type, {.backFaces = true});
        EXPECT_EQ(middle(), 1.0f);
        scene.setTransform(square, {{0.0, 1.0, 0.0}, glm::angleAxis(kPi, glm::dvec3(1.0, 0.0, 0.0))});
        EXPECT_EQ(middle(), 0.0f);
        scene.setTransform(square, {.translation = {0.0, 1.0, 0.0}, .scale = {-1.0, 1.0, 1.0}});
        EXPECT_EQ(middle(), 1.0f) << "a mirrored square still faces up";
    }
}

TEST_F(Options, ResolutionOptionsSizeASlice) {
    const auto bytes = [](std::int64_t side) { return 4 * side * side; };
    const std::int64_t usual = sliceBytes(LightType::spot, {});
    EXPECT_EQ(sliceBytes(LightType::spot, {.mipBias = 1.0f}), usual / 4);
    EXPECT_EQ(sliceBytes(LightType::spot, {.mipBias = -1.0f}), usual * 4);
    EXPECT_EQ(sliceBytes(LightType::spot, {.resolution = 64}), bytes(64));
    EXPECT_EQ(sliceBytes(LightType::sun, {.resolution = 64}), bytes(64));
    EXPECT_EQ(sliceBytes(LightType::spot, {.adaptiveMip = false}), bytes(settings.shadowTileSize / 2));
    EXPECT_EQ(sliceBytes(LightType::spot, {.resolutionQuality = 1, .adaptiveMip = false}),
              bytes(settings.shadowTileSize));
}

TEST_F(Options, ShadowsFadeOutWithDistance) {
    view.camera = {.yfov = 0.3};
    const auto seenFrom = [this](double distance) {
        lookFrom(distance * glm::normalize(glm::dvec3(0.0, 1.0, 1.0)));
        return middle();
    };
    const auto expectFade = [&](double start, double end) {
        EXPECT_EQ(seenFrom(start), 0.0f);
        EXPECT_NEAR(seenFrom(0.5 * (start + end)), 0.5f, 0.3f);
        EXPECT_EQ(seenFrom(end), 1.0f);
    };
    // A lamp's range is measured to the lamp, which is 2.6 m nearer than the floor.
    build(LightType::point, {.maxVisibleRange = 20.0f});
    expectFade(18.0, 23.0);
    build(LightType::sun, {.maxVisibleRange = 20.0f});
    expectFade(17.5, 20.5);
    build(LightType::sun);
    settings.shadowDistance = 20.0f;
    expectFade(17.5, 20.5);
}

TEST_F(Options, APinnedCascadeCountShowsAsThatManyTints) {
    addFloor(100.0f);
    addLight(LightType::sun, {1.0, 2.0, 0.5});
    view = {};
    lookFrom({0.0, 2.0, 0.0}, {0.0, 0.0, -3.5});
    settings.debugView = DebugView::cascades;
    for (settings.cascades = 1; settings.cascades <= 4; ++settings.cascades) {
        const Image picture = frame();
        EXPECT_EQ(renderer().stats().cascades, settings.cascades);
        std::set<std::pair<bool, bool>> tints;
        for (int y = 0; y < size.y; ++y) {
            const glm::u8vec4 pixel = picture.at(size.x / 2, y);
            const int most = std::max({pixel.r, pixel.g, pixel.b});
            tints.emplace(pixel.r == most, pixel.g == most);
        }
        EXPECT_EQ(int(tints.size()), settings.cascades);
    }
}

TEST_F(Options, TheShadowMapViewShowsCastersNearerThanTheFloorOnEveryDriver) {
    build(LightType::spot);
    settings.debugView = DebugView::shadowMaps;
    size = {64, 64};
    const Image maps = frame();
    EXPECT_GT(maps.at(32, 32).g, maps.at(32, 12).g);
}

void expectSameShares(const std::vector<float>& a, const std::vector<float>& b) {
    glm::ivec3 partlyLit(0);
    glm::ivec3 differing(0);
    for (std::size_t i = 0; i < a.size(); ++i) {
        partlyLit[int(i % 3)] += int(a[i] > 0.1f && a[i] < 0.9f && b[i] >= 0.0f);
        differing[int(i % 3)] += int(std::abs(a[i] - b[i]) > 0.01f);
    }
    EXPECT_GT(std::min({partlyLit.x, partlyLit.y, partlyLit.z}), 100);
    EXPECT_TRUE(near(glm::vec3(differing), glm::vec3(0.0f))) << " pixels differ under the sun, spot and point";
}

// Each light has one primary colour, so a channel with shadows over the same without is its visibility.
TEST_F(Options, BothLightingPassesGetTheSameVisibilityForEachLightType) {
    addClutter(3);
    view = {};
    lookFrom({2.0, 7.0, 4.0});
    for (const LightType type : kLightTypes) {
        const auto index = int(type);
        editLight(addLight(type, {3.0 * index - 3.0, 9.0, 2.0 - index}), [&](Light& made) {
            made.color = glm::mat3(1.0f)[index];
            made.intensity = 0.9f;
            made.shadow.cast = true;
            made.vrml = VrmlLight{};
        });
    }
    const MaterialId material = scene.addMaterial({});
    scene.traverse([&](NodeId node) {
        if (!scene.shapes(node).empty()) scene.setShapes(node, {{scene.shapes(node)[0].mesh, material}});
    });
    const auto shares = [&](Shading shading) {
        scene.setMaterial(material, {.shading = shading, .specularColor = glm::vec3(shading == Shading::vrml ? 0 : 1)});
        std::array<HdrImage, 2> pictures;
        for (const bool receive : {false, true}) {
            scene.setFlags(scene.root(), {.receiveShadows = receive});
            pictures.at(receive ? 1 : 0) = linearStill();
        }
        std::vector<float> result;
        for (std::size_t i = 0; i < pictures[0].pixels.size(); ++i) {
            std::array<glm::vec3, 2> lit{pictures[0].pixels[i], pictures[1].pixels[i]};
            if (shading == Shading::vrml) lit = {glm::convertLinearToSRGB(lit[0]), glm::convertLinearToSRGB(lit[1])};
            for (int c = 0; c < 3; ++c) result.push_back(lit[0][c] > 0.05f ? lit[1][c] / lit[0][c] : kNan);
        }
        return result;
    };
    for (const bool soft : {false, true}) {
        SCOPED_TRACE(soft ? "PCSS" : "PCF");
        settings.softShadows = soft;
        expectSameShares(shares(Shading::metallicRoughness), shares(Shading::vrml));
    }
}

class Drivers : public Rendering {
public:
    Drivers() {
        // A mask with all five core textures, and a forward pass.
        Material painted{.emissive = glm::vec3(0.1f), .alphaMode = AlphaMode::mask};
        for (int slot = 0; slot <= int(TextureSlot::occlusion); ++slot)
            painted.textures[TextureSlot(slot)] = alphaChecks(0);
        addBox({2.0, 1.0, 3.0}, glm::dvec3(1.5), scene.addMaterial(painted));
        addBox({-2.0, 0.7, 3.0}, glm::dvec3(1.2),
               scene.addMaterial({.baseColor = {0.2f, 0.4f, 0.9f, 0.6f}, .alphaMode = AlphaMode::blend}));
    }

    /// A still, and a real-time frame after some edits, by a renderer of its own.
    std::array<Image, 2> pictures(const Settings& chosen) {
        Renderer own(loader(), chosen, strictLog());
        const NodeId mover = addBox(glm::dvec3(0.0, 2.0, 0.0));
        const Image first = own.render(scene, view, size).color;
        for (int i = 0; i < 4; ++i) {
            scene.setTransform(mover, at(0.3 * i, 2.0, 0.0));
            own.drawOffscreen(scene, view, size);
        }
        EXPECT_GT(own.stats().staticLayers, 0);
        scene.remove(mover);
        return {first, own.offscreenImage()};
    }

    Settings base{.samples = 1, .exposure = 1.0f, .staticCacheTriangles = 0, .shadowBudget = 0.0f};
    RandomEditor editor{scene, 1};
};

TEST_F(Drivers, SixteenTextureUnitsGiveTheSamePictureOnEveryDriver) {
    base.softShadows = true;
    const auto expected = pictures(base);
    base.textureUnits = 16;
    const auto actual = pictures(base);
    for (std::size_t i = 0; i < 2; ++i) EXPECT_TRUE(samePicture(actual.at(i), expected.at(i)));
    EXPECT_EQ(Renderer(loader(), base).device().textureUnits, 16);
}

// They differ in depth precision, which may tip a few samples on edges.
TEST_F(Drivers, EveryProfileGivesTheSamePicture) {
    const auto expected = pictures(base);
    for (const auto& [profile, name] :
         {std::pair{Profile::gl33, "3.3"}, {Profile::gl41, "4.1"}, {Profile::gl45, "4.5"}}) {
        base.profile = profile;
        EXPECT_EQ(Renderer(loader(), base).device().profile, name);
        const auto actual = pictures(base);
        for (std::size_t i = 0; i < 2; ++i)
            EXPECT_TRUE(samePicture(actual.at(i), expected.at(i), 2, size.x * size.y / 1000)) << name;
    }
}

TEST_F(Drivers, TheNewestProfileIsChosenOnEveryDriver) {
    const DeviceInfo device = renderer().device();
    EXPECT_EQ(device.profile, std::min<std::string>(device.version.substr(0, 3), "4.5"));
    base.profile = Profile::gl45;
    if (device.profile != "4.5") {
        EXPECT_THROW(Renderer(loader(), base), DeviceError);
    }
}

} // namespace
} // namespace gnomon::test
