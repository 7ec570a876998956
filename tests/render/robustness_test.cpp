// Degenerate scenes, the driver's limits, and long runs.
#include "rendering.hpp"
#include "support/random_edits.hpp"

#include <gmock/gmock.h>

namespace gnomon::test {
namespace {

class Degenerate : public Rendering {
public:
    Degenerate() { size = {64, 48}; }

    void reset() {
        scene = {};
        addFloor();
        addBox({0.0, 1.0, 0.0});
    }

    /// Expects finite light on both paths, and returns the still's.
    HdrImage finitePicture() {
        const HdrImage picture = linearStill();
        EXPECT_TRUE(std::ranges::all_of(picture.pixels, [](const glm::vec4& pixel) {
            return std::isfinite(pixel.r + pixel.g + pixel.b) && std::min({pixel.r, pixel.g, pixel.b}) >= 0.0f;
        }));
        frames(2);
        return picture;
    }

    /// A point of the floor that the box neither hides nor shades.
    bool floorIsLit() { return valueAt(finitePicture(), {1.5, 0.0, 1.5}).g > 0.01f; }
};

TEST_F(Degenerate, NoGeometryIsTheBackgroundAndAWarning) {
    settings.background = {Background::Kind::color, {0.2f, 0.4f, 0.6f}};
    const Image background(size.x, size.y, {51, 102, 153, 255});
    for (const LightType type : kLightTypes) addLight(type, {0.0, 3.0, 0.0});
    EXPECT_TRUE(samePicture(still(), background));
    EXPECT_TRUE(samePicture(frame(), background));
    EXPECT_THAT(warnings(), testing::ElementsAre(testing::HasSubstr("nothing is visible")));
}

TEST_F(Degenerate, ShapesWithNoSizeChangeNothing) {
    reset();
    for (const LightType type : kLightTypes) addLight(type, {1.0, 4.0, 1.0});
    const Image before = still();
    addBox({0.0, 2.0, 0.0}, glm::dvec3(0.0));
    addBox({0.0, 2.0, 0.0}, {1.0, 0.0, 0.0});
    scene.add(Shape{makeMesh({.positions = {{0, 2, 0}, {0, 2, 0}, {0, 2, 0}}})});
    EXPECT_TRUE(samePicture(still(), before));
    finitePicture();
}

TEST_F(Degenerate, AFlattenedBoxIsLitAndCastsLikeASheet) {
    size = {200, 150};
    addFloor();
    addBox({0.0, 1.0, 0.0}, {4.0, 0.0, 4.0});
    addLight(LightType::sun, {-1.0, 1.0, -0.5});
    expectTrueShadows();
    const HdrImage picture = finitePicture();
    EXPECT_NEAR(valueAt(picture, {0.0, 1.0, 0.0}).g, valueAt(picture, {-3.0, 0.0, 0.0}).g, 0.03f);
}

TEST_F(Degenerate, ALightUnderAZeroScaleStillShines) {
    for (const LightType type : kLightTypes) {
        reset();
        const NodeId light = addLight(type, {1.0, 4.0, 1.0});
        Transform place = scene.transform(light);
        place.scale = {0.0, 0.0, 1.0};
        scene.setTransform(light, place);
        EXPECT_TRUE(floorIsLit()) << nameOf(type);
        place.scale = glm::dvec3(0.0);
        scene.setTransform(light, place);
        finitePicture();
    }
}

TEST_F(Degenerate, AZeroConeLightsNothingAround) {
    reset();
    editLight(addLight(LightType::spot, {0.0, 4.0, 0.0}), [](Light& light) { light.innerCone = light.outerCone = 0; });
    EXPECT_FALSE(floorIsLit());
}

TEST_F(Degenerate, ALampAtTheCameraShowsNoShadows) {
    size = {200, 150};
    for (const LightType type : {LightType::spot, LightType::point}) {
        scene = {};
        addClutter(9);
        addLight(type, view.pose[3]);
        const Truth truth = trace(scene, view, size);
        for (const Path path : kPaths) EXPECT_EQ(judge(visibility(path), truth).acne, 0.0) << nameOf(type);
    }
}

TEST_F(Degenerate, ALampOnASurfaceLightsWhatIsBeforeIt) {
    for (const LightType type : {LightType::spot, LightType::point}) {
        Dice dice(1);
        for (int round = 0; round < 10; ++round) {
            scene = {};
            addFloor();
            const glm::dvec3 place = glm::dvec3(0.0, 8.0, 0.0) + dice.vector(-1.0, 1.0);
            const glm::dquat tilt(dice.vector(-0.3, 0.3));
            scene.add(Shape{planeMesh(glm::vec2(9.0f))}, {place, tilt});
            addLight(type, place + tilt * glm::dvec3(0.7, 0.0, 0.4), {}, {.cast = true});
            EXPECT_TRUE(floorIsLit()) << nameOf(type) << " in a ceiling, round " << round;
        }
    }
}

TEST_F(Degenerate, PicturesOfOnePixelAndOddSizesWork) {
    reset();
    addLight(LightType::point, {1.0, 4.0, 1.0});
    lookFrom({1.5, 3.0, 1.6}, {1.5, 0.0, 1.5});
    for (const glm::ivec2 odd : {glm::ivec2(1, 1), glm::ivec2(1, 37), glm::ivec2(33, 1)}) {
        size = odd;
        EXPECT_TRUE(floorIsLit()) << odd.x << " x " << odd.y;
    }
}

TEST_F(Degenerate, APictureTooLargeOrEmptyIsAnErrorThatLeavesTheRendererWhole) {
    reset();
    addLight(LightType::sun, {1.0, 4.0, 1.0});
    const Image before = still();
    const glm::ivec2 tooLarge(renderer().device().maxTextureSize + 1, 4);
    EXPECT_THROW(renderer().render(scene, view, tooLarge), DeviceError);
    EXPECT_THROW(renderer().drawOffscreen(scene, view, tooLarge), DeviceError);
    EXPECT_THROW(renderer().submit(scene, view, {0, 4}), UsageError);
    EXPECT_THROW(renderer().collect(), UsageError);
    EXPECT_TRUE(samePicture(still(), before));
}

// llvmpipe ends a shader's loops after 65,535 iterations, which would drop the last lights.
TEST_F(Degenerate, EveryOneOfManySoftShadowedLightsOnAPixelCounts) {
    size = {16, 16};
    settings.softShadows = true;
    lookDown(0.5);
    const auto lightFrom = [this](int lamps) {
        scene = {};
        addFloor();
        addSquare({-2.0, 2.0, 0.0}, 4.0f);
        for (int i = 0; i < lamps; ++i) {
            editLight(addLight(LightType::spot, {0.0, 4.0, 0.0}, {}, {.lightSize = 0.3f, .mipBias = -1.0f}),
                      [&](Light& light) { light.intensity /= float(lamps); });
        }
        const HdrImage picture = linearStill();
        EXPECT_EQ(renderer().stats().shadowedLights, lamps);
        return picture;
    };
    const HdrImage one = lightFrom(1);
    ASSERT_GT(one.at(15, 8).g, 0.3f);
    for (const int lamps : {1000, 1800}) {
        const HdrImage many = lightFrom(lamps);
        for (const int x : {0, 15}) EXPECT_NEAR(many.at(x, 8).g, one.at(x, 8).g, 0.005f) << lamps << " lamps";
    }
}

class LongRuns : public Rendering {
public:
    /// The most that any frame of a stretch holds.
    struct Peak {
        void add(const FrameStats& stats) {
            bytes = glm::max(bytes, glm::dvec3(stats.shadowBytes, stats.meshBytes, stats.textureBytes));
            objects = std::max(objects, stats.glObjects);
        }
        glm::dvec3 bytes{0.0};
        int objects = 0;
    };

    LongRuns() {
        size = {8, 8};
        settings.shadowTileSize = 256;
    }
};

TEST_F(LongRuns, TenThousandFramesOfEditsLeaveStorageFlat) {
    RandomEditor editor(scene, 7, {.resolution = 64});
    std::array<Peak, 2> halves;
    for (std::size_t i = 0; i < 10'000; ++i) {
        editor.edit();
        if (i % 50 == 0) view = editor.view();
        halves.at(i / 5'000).add(frames());
    }
    // A rarer state may come late, and need a shader or one more step of growth. A leak would double them.
    EXPECT_LE(halves[1].objects, halves[0].objects + 4);
    for (int kind = 0; kind < 3; ++kind) EXPECT_LE(halves[1].bytes[kind], 1.5 * halves[0].bytes[kind]) << kind;
}

TEST_F(LongRuns, FiveHundredLoadsAndUnloadsLeaveStorageFlat) {
    addFloor();
    addLight(LightType::sun, {1.0, 4.0, 1.0});
    std::array<Peak, 2> stretches;
    for (int i = 0; i < 500; ++i) {
        const NodeId file = scene.addNode();
        const MaterialId painted = scene.addMaterial(
            {.alphaMode = AlphaMode::mask, .textures = {{TextureSlot::baseColor, alphaChecks(0)}}}, file);
        scene.add(Shape{sphereMesh(1.0f, 8), painted}, at(0.0, 1.0, 0.0), file);
        scene.add(Light{}, at(0.0, 3.0, 0.0), file);
        stretches.at(i < 10 ? 0 : 1).add(frames());
        scene.remove(file);
        if (i % 2 == 0) {
            ASSERT_EQ(frames().textureBytes, 0);
        }
    }
    EXPECT_EQ(stretches[1].objects, stretches[0].objects);
    EXPECT_TRUE(near(stretches[1].bytes, stretches[0].bytes));
}

} // namespace
} // namespace gnomon::test
