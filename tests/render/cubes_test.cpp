#include "rendering.hpp"

#include <algorithm>

namespace gnomon::test {
namespace {

/// Real-time frames with cube-map arrays, which a software driver uses only under a named profile.
class Cubes : public Rendering {
public:
    void SetUp() override {
        if (renderer().device().profile == "3.3") GTEST_SKIP() << "this driver has no cube-map arrays";
        settings.profile = Profile::gl41;
        settings.shadowTileSize = 512;
        settings.shadowBudget = 0.0f;
    }

    NodeId addLamp(const glm::dvec3& place, int side) {
        return addLight(LightType::point, place, {},
                        {.cast = true, .lightSize = 0.05f, .resolution = side, .adaptiveMip = false});
    }

    static std::int64_t bytesOfCube(int side) { return std::int64_t(6 * 4) * side * side; }
};

TEST_F(Cubes, EachTierMatchesRayTracingOnEveryDriver) {
    addClutter(2);
    for (const int side : {256, 128}) {
        SCOPED_TRACE(side);
        settings.shadowMemory = 64 + side; // A new budget empties the storage.
        const NodeId lamp = addLamp({0.5, 2.8, 0.3}, side);
        const Verdict verdict = judge(visibility(Path::realTime), trace(scene, view, size));
        EXPECT_EQ(renderer().stats().shadowBytesUsed, bytesOfCube(side)) << "the lamp has a cube, and no tiles";
        EXPECT_GT(verdict.shadowed, 2.0);
        EXPECT_LT(verdict.edgeError, 0.6 * 256 / side);
        EXPECT_LE(verdict.acne, 0.05);
        EXPECT_LE(verdict.leak, 0.05);
        scene.remove(lamp);
    }
}

TEST_F(Cubes, FiltersCrossEveryEdgeWithoutASeam) {
    const glm::dvec3 middle(0.2, 1.5, 0.1);
    addLamp(middle, 128);
    scene.add(Shape{sphereMesh(3.0f, 32), scene.addMaterial({.doubleSided = true})}); // A room with no corners.
    const NodeId shade = addBox(middle, glm::dvec3(0.3));
    view.camera.yfov = 2.0;
    for (const bool soft : {false, true}) {
        settings.softShadows = soft;
        for (const bool shut : {false, true}) {
            scene.setFlags(shade, {.visible = shut});
            for (const double way : {-1.0, 1.0}) {
                SCOPED_TRACE(testing::Message() << "soft " << soft << ", shut in " << shut << ", way " << way);
                lookFrom(glm::dvec3(0.0), glm::dvec3(9.0 * way));
                const Raster<float> seen = visibility(Path::realTime);
                const auto wrong = std::ranges::count_if(
                    seen.pixels, [&](float lit) { return std::abs(lit - (shut ? 0.0f : 1.0f)) > 0.02f; });
                EXPECT_EQ(wrong, 0);
            }
        }
    }
}

TEST_F(Cubes, LampsPastTheLastCubeTakeTilesAndLookTheSame) {
    addClutter(4);
    settings.shadowMemory = 16; // One cube of 256 texels.
    for (int i = 0; i < 4; ++i) addLamp({2.0 * i - 3.0, 3.0, 0.5 * i}, 256);
    const Image mixed = frame();
    EXPECT_EQ(renderer().stats().shadowedLights, 4);
    EXPECT_GT(renderer().stats().shadowBytesUsed, 2 * bytesOfCube(256));

    settings.profile = Profile::gl33;
    EXPECT_TRUE(samePicture(mixed, frame(), 24, size.x * size.y / 100));
}

TEST_F(Cubes, MoversOverAStaticLayerEqualAFullRedraw) {
    addClutter(5);
    settings.staticCacheTriangles = 0;
    addLamp({0.0, 3.0, 0.0}, 256);
    const NodeId mover = addBox({0.0, 2.0, 0.0}, glm::dvec3(0.4));
    for (int i = 0; i < 8; ++i) {
        scene.setTransform(mover, {.translation = {0.25 * i, 2.0, 0.1 * i}, .scale = glm::dvec3(0.4)});
        frames();
    }
    EXPECT_GT(renderer().stats().staticLayers, 0);
    EXPECT_GT(renderer().stats().slicesCached, 0);
    const Image cached = renderer().offscreenImage();
    settings.shadowCache = false;
    EXPECT_TRUE(samePicture(cached, frame()));
}

} // namespace
} // namespace gnomon::test
