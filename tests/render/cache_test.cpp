// Real-time frames: what is cached, what is redrawn, and that neither shows.
#include "rendering.hpp"
#include "support/random_edits.hpp"

#include <gmock/gmock.h>

namespace gnomon::test {
namespace {

class Cache : public Rendering {
public:
    Cache() {
        size = {96, 72};
        settings.shadowBudget = 0.0f;
    }

    /// Draws the slices of the present plan again from nothing.
    Image redrawn() {
        settings.shadowCache = false;
        const Image picture = frame();
        EXPECT_EQ(renderer().stats().slicesCached, 0);
        settings.shadowCache = true;
        return picture;
    }

    void addOneLightOfEachType() {
        for (const LightType type : kLightTypes) addLight(type, {3.0 * int(type) - 3.0, 4.0, 1.0});
    }

    /// Draws until a frame draws no slice.
    void settle() {
        int left = 100;
        while (frames().slicesDrawn > 0) ASSERT_GT(--left, 0) << "a still scene never settles";
    }

    /// The longest run of frames without a redraw, while `mover` goes `speed` metres a frame.
    int longestWait(NodeId mover, double speed) {
        settle();
        int longest = 0;
        for (int i = 1, waited = 0; i <= 24; ++i) {
            scene.setTransform(mover, at(speed * i, 1.0, 0.0));
            const FrameStats stats = frames();
            EXPECT_EQ(stats.slicesDrawn + stats.slicesThrottled, 1);
            waited = stats.slicesDrawn > 0 ? 0 : waited + 1;
            longest = std::max(longest, waited);
        }
        return longest;
    }
};

// A static layer or a scrolled cascade was drawn at another place in the atlas, where floats round differently.
// About one picture in 500 has an edge that this moves across a texel.
TEST_F(Cache, AfterAnyEditsThePictureEqualsAFullRedraw) {
    int inexact = 0;
    for (unsigned seed = 1; seed <= 6; ++seed) {
        scene = {};
        // Sizes are pinned, or the redraw could choose others once a lamp comes to rest.
        RandomEditor editor(scene, seed, {.resolution = 128 << (seed % 2), .adaptiveMip = false});
        settings.staticCacheTriangles = seed % 3 == 0 ? 2000 : 0;
        Dice dice(seed);
        for (int check = 0; check < 20; ++check) {
            std::string edits;
            for (int left = dice.below(6); left >= 0; --left) {
                if (dice.below(4) == 0) view = editor.view();
                edits += editor.edit() + "; ";
                frames();
            }
            const Image cached = renderer().offscreenImage();
            const Image fresh = redrawn();
            ASSERT_TRUE(samePicture(cached, fresh, 0, 3)) << "seed " << seed << ", check " << check << ": " << edits;
            inexact += samePicture(cached, fresh) ? 0 : 1;
        }
    }
    EXPECT_LE(inexact, 1);
}

TEST_F(Cache, LampsHiddenBehindAWallComeBackWhenItGoesOnEveryDriver) {
    addFloor();
    const NodeId roof = addSquare({0.0, 7.0, 0.0}, 200.0f);
    for (int i = 0; i < 4; ++i) addLight(LightType::point, {2.0 * i - 3.0, 9.0, 0.0}, {}, {.resolution = 64});
    addLight(LightType::point, {0.0, 2.0, 0.0});
    lookFrom({0.0, 5.0, 2.0});
    const Image first = frame();
    EXPECT_EQ(frames(2).visibleLights, 1);
    EXPECT_TRUE(samePicture(frame(), first));
    scene.setFlags(roof, {.visible = false});
    EXPECT_EQ(frames().visibleLights, 5);
}

TEST_F(Cache, AStillSceneAndANewLightColourDrawNoSlices) {
    addClutter(1);
    addOneLightOfEachType();
    EXPECT_GT(frames().slicesDrawn, 3);
    settle();
    const Image before = frame();
    for (const NodeId node : scene.lights()) {
        editLight(node, [](Light& light) {
            light.color = {0.9f, 0.2f, 0.1f};
            light.intensity *= 0.8f;
        });
    }
    for (int i = 0; i < 70; ++i) {
        const FrameStats stats = frames();
        ASSERT_EQ(stats.slicesDrawn + stats.shadows.draws, 0);
        ASSERT_GT(stats.slicesCached, 3);
    }
    EXPECT_FALSE(samePicture(frame(), before));
}

TEST_F(Cache, AMoverBesideAPointLightRedrawsOnlyTheFacesItTouches) {
    addFloor();
    addLight(LightType::point, {0.0, 2.0, 0.0});
    const NodeId mover = addBox({0.0, 1.0, 0.0}, glm::dvec3(0.2));
    settle();
    const auto moveTo = [&](double x) {
        scene.setTransform(mover, {.translation = {x, 1.0, 0.0}, .scale = glm::dvec3(0.2)});
        return frames();
    };
    const FrameStats below = moveTo(0.2);
    EXPECT_EQ(below.slicesDrawn, 1);
    EXPECT_GE(below.slicesCached, 4);
    EXPECT_EQ(moveTo(2.0).slicesDrawn, 2);
    EXPECT_EQ(moveTo(2.2).slicesDrawn, 1);
}

TEST_F(Cache, OneEditCostsTheSameInAThousandNodesAndAHundredThousand) {
    const auto costOfAnEdit = [this](int nodes) {
        scene = {};
        addFloor();
        editLight(addLight(LightType::spot, {0.0, 4.0, 0.0}), [](Light& light) { light.range = 8.0f; });
        const NodeId mover = addBox({0.0, 1.0, 0.0});
        for (int i = 0; i < nodes; ++i) addBox({i % 300, 0.0, 40 + i / 300});
        settle();
        scene.setTransform(mover, at(0.5, 1.0, 0.0));
        return frames();
    };
    const FrameStats small = costOfAnEdit(1'000);
    const FrameStats large = costOfAnEdit(100'000);
    EXPECT_EQ(small.nodesUpdated, 1);
    EXPECT_EQ(large.nodesUpdated, 1);
    EXPECT_EQ(small.slicesDrawn, 1);
    EXPECT_EQ(large.slicesDrawn, 1);
    EXPECT_EQ(large.shadows.triangles, small.shadows.triangles);
    EXPECT_EQ(large.camera.triangles, small.camera.triangles);
    EXPECT_LE(large.boundsTested, 2 * small.boundsTested) << "the tree is deeper by log 100,000 / log 1,000";
}

TEST_F(Cache, DownACorridorTheNearestLightsKeepTheirShadowsAndNoStorageLeaks) {
    constexpr int kLights = 200;
    settings.shadowMemory = 1;
    addBox({0.0, -0.5, -2.0 * kLights}, {6.0, 1.0, 4.0 * kLights + 20.0});
    for (int i = 0; i < kLights; ++i) {
        editLight(addLight(LightType::point, {0.0, 2.0, -4.0 * i}, {0.0, 0.0, -4.0 * i}),
                  [](Light& light) { light.range = 4.0f; });
        addBox({0.0, 1.5, -4.0 * i}, {0.4, 0.05, 0.4});
    }
    FrameStats first;
    for (int i = 0; i + 1 < kLights; i += 3) {
        lookFrom({0.0, 1.2, 3.0 - 4.0 * i}, {0.0, 0.0, -3.0 - 4.0 * i});
        const Image picture = frame();
        ASSERT_EQ(valueAt(picture, {0.0, 0.0, -4.0 * i}).g, 0) << "under light " << i;
        ASSERT_GT(valueAt(picture, {1.2, 0.0, -4.0 * i}).g, 60) << "beside light " << i;
        ASSERT_LE(renderer().stats().shadowBytes, 1 << 20);
        if (i == 0) first = renderer().stats();
    }
    EXPECT_LT(first.shadowedLights, kLights);
    EXPECT_THAT(warnings(), testing::ElementsAre(testing::HasSubstr("shadow memory is full")));
    for (const NodeId light : scene.lights()) scene.remove(light);
    addLight(LightType::sun, {0.0, 1.0, 0.0}, {}, {.cast = false});
    EXPECT_EQ(frames().shadowBytesUsed, 0);
}

TEST_F(Cache, MoreLampsThanMemoryHoldsGiveAPictureAndOneWarningOnBothPaths) {
    addClutter(7);
    settings.shadowMemory = 1; // 64 of the smallest slices.
    for (int i = 0; i < 30; ++i) addLight(LightType::point, {0.3 * i - 4.5, 2.5, 0.0});
    for (const bool soft : {false, true}) {
        settings.softShadows = soft;
        for (const Path path : kPaths) {
            SCOPED_TRACE(nameOf(path));
            EXPECT_FALSE((path == Path::still ? still() : frame()).pixels.empty());
            EXPECT_GE(renderer().stats().shadowedLights, 9);
            EXPECT_LT(renderer().stats().shadowedLights, 30);
            EXPECT_LE(renderer().stats().shadowBytes, 1 << 20);
        }
    }
    EXPECT_EQ(warnings().size(), 1U);
}

TEST_F(Cache, EachRateBoundsHowStaleAShadowGets) {
    settings.shadowBudget = 1.0f;
    const auto waitUnder = [this](ShadowRate rate) {
        scene = {};
        addFloor();
        addLight(LightType::spot, {0.0, 5.0, 0.0}, {}, {.rate = rate});
        return longestWait(addBox({0.0, 1.0, 0.0}), 1e-4);
    };
    EXPECT_EQ(waitUnder(ShadowRate::everyFrame), 0);
    EXPECT_EQ(waitUnder(ShadowRate::high), 1);
    EXPECT_THAT(waitUnder(ShadowRate::adaptive), testing::AllOf(testing::Gt(1), testing::Le(8)));
}

TEST_F(Cache, ASpentBudgetSpreadsRedrawsOutButNeverLeavesAStillStale) {
    settings.shadowBudget = 1e-6f;
    addFloor();
    for (int i = 0; i < 6; ++i) addLight(LightType::spot, {i - 2.5, 5.0, 0.0});
    const NodeId mover = addBox({0.0, 1.0, 0.0});
    settle();
    scene.setTransform(mover, at(1.0, 1.0, 0.0));
    const FrameStats stats = frames();
    EXPECT_EQ(stats.slicesDrawn, 1);
    EXPECT_EQ(stats.slicesThrottled, 5);
    EXPECT_EQ(frames(3).slicesThrottled, 0);
    const Image caughtUp = renderer().offscreenImage();
    EXPECT_TRUE(samePicture(caughtUp, redrawn()));

    scene.setTransform(mover, at(-1.0, 1.0, 0.0));
    ASSERT_GT(frames().slicesThrottled, 0);
    EXPECT_TRUE(samePicture(still(), Renderer(loader(), settings).render(scene, view, size).color));
}

TEST_F(Cache, CascadesStayCachedWhileTheCameraTurnsOrCreepsAndTheSunBarelyMoves) {
    addClutter(2);
    const glm::dvec3 toSun(1.0, 2.0, 0.5);
    const NodeId sun = addLight(LightType::sun, toSun);
    const auto turnTo = [this](double angle, double x = 0.0) {
        const glm::dvec3 eye(x, 3.0, 0.0);
        lookFrom(eye, eye + glm::dvec3(std::sin(angle), -0.6, std::cos(angle)));
        return frames().slicesDrawn;
    };
    turnTo(0.0);
    settle();
    for (int step = 1; step <= 24; ++step) ASSERT_EQ(turnTo(step * kPi / 12.0), 0) << "at step " << step;
    EXPECT_EQ(turnTo(0.0, 0.05), 0);
    scene.setTransform(sun, lookAt(toSun + glm::dvec3(0.001, 0.0, 0.0), glm::dvec3(0.0)));
    EXPECT_EQ(frames().slicesDrawn, 0);
    scene.setTransform(sun, lookAt(toSun + glm::dvec3(0.0, 0.0, 0.02), glm::dvec3(0.0)));
    EXPECT_GT(frames().slicesDrawn, 0) << "half a degree is past the threshold";
}

TEST_F(Cache, CascadesThatScrollDuringAWalkEqualAFullRedrawOnEveryDriver) {
    addFloor(400.0f);
    Dice dice(3);
    for (int i = 0; i < 300; ++i) addBox({dice.between(-15.0, 15.0), 0.5, dice.between(-90.0, 10.0)});
    addLight(LightType::sun, {1.0, 1.0, 0.3});
    std::int64_t triangles = 0;
    for (int step = 0; step < 60; ++step) {
        lookFrom({0.0, 2.5, -0.3 * step}, {0.0, 0.0, -5.0 - 0.3 * step});
        triangles += frames().shadows.triangles;
    }
    const Image walked = renderer().offscreenImage();
    EXPECT_TRUE(samePicture(walked, redrawn(), 1, 2)) << "but for rounding where a cell was drawn in another place";
    EXPECT_LT(triangles, 20 * renderer().stats().shadows.triangles);
}

TEST_F(Cache, SeveralCamerasShareLampShadows) {
    addClutter(4);
    addLight(LightType::spot, {1.0, 5.0, 0.0});
    addLight(LightType::point, {-1.0, 4.0, 1.0});
    const auto drawAll = [this] {
        int drawn = 0;
        for (const glm::dvec3 eye : {glm::dvec3(5, 6, 8), glm::dvec3(-3, 3, -4), glm::dvec3(0, 20, 9)}) {
            lookFrom(eye);
            drawn += frames().slicesDrawn;
        }
        return drawn;
    };
    EXPECT_GT(drawAll(), 0);
    EXPECT_EQ(drawAll(), 0);
}

TEST_F(Cache, HeavyStaticCastersGetALayerOfTheirOwnUnlessTheLightForbidsIt) {
    for (const bool allowed : {true, false}) {
        scene = {};
        addFloor();
        const Mesh rod = cylinderMesh(0.02f, 1.0f, 6);
        Dice dice(5);
        for (int i = 0; i < 400; ++i) scene.add(Shape{rod}, at(dice.between(-0.5, 0.5), 0.5, dice.between(-0.5, 0.5)));
        addLight(LightType::spot, {0.0, 5.0, 0.0}, {}, {.staticCache = allowed});
        const NodeId mover = addBox({0.0, 2.0, 0.0});
        FrameStats stats = frames();
        for (int i = 1; i <= 5; ++i) {
            scene.setTransform(mover, at(0.02 * (i % 2), 2.0, 0.0));
            stats = frames();
        }
        EXPECT_EQ(stats.staticLayers, int(allowed));
        EXPECT_EQ(stats.shadows.triangles == 12, allowed) << stats.shadows.triangles << " triangles";

        // Once at rest the mover becomes static, and must still cast when another passes.
        frames(70);
        scene.setFlags(addBox({0.3, 3.0, 0.0}, glm::dvec3(0.2)), {.mobility = Mobility::moving});
        const Image cached = frame();
        EXPECT_TRUE(samePicture(cached, redrawn()));
    }
}

TEST_F(Cache, ManySlicesGoInFewDraws) {
    addClutter(6);
    for (int row = 0; row < 8; ++row)
        for (int i = 0; i < 8; ++i) addLight(LightType::point, {i - 3.5, 3.0, row - 3.5}, {}, {.resolution = 64});
    const FrameStats stats = frames();
    EXPECT_EQ(stats.shadowedLights, 64);
    EXPECT_GE(stats.slicesDrawn, 4 * 64);
    EXPECT_LT(stats.shadows.draws, 16);
}

} // namespace
} // namespace gnomon::test
