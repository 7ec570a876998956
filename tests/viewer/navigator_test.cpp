#include "app/viewer/navigator.hpp"

#include <glm/gtc/quaternion.hpp>
#include <gtest/gtest.h>
#include <random>

namespace gnomon::app {
namespace {

constexpr glm::ivec2 kPictureSize(400, 300);

/// A 2 m cube at the origin, seen from 10 m along +Z.
Scene cubeScene(bool orthographic = false) {
    Scene scene;
    scene.setName(scene.add(Shape{boxMesh(glm::vec3(2.0f))}), "Cube");
    scene.add(Camera{.orthographic = orthographic, .halfHeight = 4.0}, {.translation = {0, 0, 10}});
    return scene;
}

Navigator navigatorOf(const Scene& scene, UpAxis up = UpAxis::y) {
    Navigator navigator(scene, kPictureSize, up);
    navigator.show({});
    return navigator;
}

TEST(Pick, FindsTheNearestSurfaceThatIsShown) {
    Scene scene = cubeScene();
    const Ray ray{{0.2, 0.1, 10}, {0, 0, -1}};
    const NodeId nearer = scene.add(Shape{boxMesh()}, {.translation = {0, 0, 4}, .scale = {-1, 1, 1}});
    EXPECT_EQ(pick(scene, ray)->node, nearer);
    EXPECT_NEAR(pick(scene, ray)->depth, 5.5, 1e-9) << "a mirrored mesh keeps its front";
    scene.setFlags(nearer, {.visible = false});
    EXPECT_NEAR(pick(scene, ray)->depth, 9.0, 1e-9);
    EXPECT_FALSE(pick(scene, {{0, 0, 0}, {0, 0, -1}})) << "back faces are not drawn";
    EXPECT_FALSE(pick(scene, {{1.1, 0, 10}, {0, 0, -1}}));
}

TEST(Pick, FollowsMorphsAndSkins) {
    Scene scene;
    const NodeId joint = scene.addNode({.translation = {5, 0, 0}});
    const Mesh mesh = makeMesh({.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}},
                                .morphTargets = {{.positions = {3, {0, 0, 2}}}},
                                .influences = {{{3, glm::u16vec4(0)}, {3, {1, 0, 0, 0}}}}});
    const NodeId node = scene.add(Shape{mesh});
    scene.setSkin(node, {{joint}, {glm::mat4(1.0f)}});
    scene.setMorphWeights(node, {0.5f});
    EXPECT_FALSE(pick(scene, {{0, 0, 10}, {0, 0, -1}}));
    EXPECT_NEAR(pick(scene, {{5, 0, 10}, {0, 0, -1}})->depth, 9.0, 1e-6);
}

TEST(Navigator, ZoomKeepsWhatIsUnderThePointerAndMagnifiesIt) {
    for (const bool orthographic : {false, true}) {
        const Scene scene = cubeScene(orthographic);
        Navigator navigator = navigatorOf(scene);
        const glm::dvec3 point(0.5, -0.3, 1.0);
        const auto pixelOf = [&](const glm::dvec3& at) { return navigator.viewport().pixelOf(at); };
        const auto width = [&] { return pixelOf(point + glm::dvec3(0.1, 0, 0)).x - pixelOf(point).x; };
        const glm::dvec2 pixel = pixelOf(point);
        const double before = width();
        navigator.zoom(pixel, 3.0);
        EXPECT_LT(glm::distance(pixelOf(point), pixel), 0.1);
        EXPECT_NEAR(width() / before, 3.0, 0.01);
    }
}

TEST(Navigator, OrbitStopsShortOfThePole) {
    const Scene scene = cubeScene();
    Navigator navigator = navigatorOf(scene);
    navigator.orbit({0, 1000});
    const glm::dmat4 pose = navigator.viewport().view.pose;
    EXPECT_LT(glm::distance(glm::dvec3(pose[3]), {0, 9, 1}), 0.05) << "above the point that it looked at";
    EXPECT_NEAR(pose[0].x, 1.0, 1e-4);
}

TEST(Navigator, TakesOverACameraThatLooksStraightDownWithoutTurningIt) {
    Scene scene;
    scene.add(Shape{boxMesh()});
    const NodeId camera = scene.add(Camera{}, lookAt({0, 8, 0}, {0, 0, 0}, {1, 0, 0}));
    Navigator navigator = navigatorOf(scene);
    navigator.pan({0, 0}, 1.0);
    EXPECT_LT(glm::distance(navigator.viewport().view.pose[1], scene.view(camera).pose[1]), 0.02);
}

TEST(Navigator, FramingKeepsTheDirection) {
    for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
        const Scene scene = cubeScene();
        Navigator navigator = navigatorOf(scene, up);
        navigator.orbit({70, -40});
        const glm::dvec4 before = navigator.viewport().view.pose[2];
        navigator.frame(scene.find("Cube"));
        EXPECT_LT(glm::distance(navigator.viewport().view.pose[2], before), 1e-3);
    }
}

TEST(Navigator, ItsOptionsGiveExactlyItsViewAfterAnyGestures) {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> any(-1.0, 1.0);
    for (int trial = 0; trial < 40; ++trial) {
        const UpAxis up = trial % 4 < 2 ? UpAxis::y : UpAxis::z;
        Scene scene = cubeScene(trial % 2 == 1);
        scene.setTransform(scene.root(), {.scale = glm::dvec3(std::pow(10.0, 4.0 * any(random)))});
        Navigator navigator = navigatorOf(scene, up);
        for (int gesture = 0; gesture < 20; ++gesture) {
            const glm::dvec2 pixels = 300.0 * glm::dvec2{any(random), any(random)};
            switch (random() % 6) {
            case 0: navigator.orbit(pixels); break;
            case 1: navigator.look(pixels); break;
            case 2: navigator.pan(pixels, navigator.depthUnder(glm::abs(pixels))); break;
            case 3: navigator.zoom(glm::abs(pixels), std::pow(30.0, any(random))); break;
            case 4: navigator.fly({any(random), any(random), any(random)}); break;
            default: navigator.frame();
            }
            const ViewOptions options = navigator.options();
            ASSERT_NO_THROW(options.check(1'000'000));
            ASSERT_TRUE(Shot(scene, options, up).view(scene) == navigator.viewport().view) << trial << ", " << gesture;
        }
    }
}

TEST(Navigator, FallsBackWhenAReloadedSceneLacksItsCamera) {
    Scene scene = cubeScene();
    Navigator navigator = navigatorOf(scene);
    navigator.showCamera(0);
    scene = Scene();
    scene.add(Shape{boxMesh()});
    navigator.refresh();
    EXPECT_TRUE(navigator.viewport().view == frameScene(scene, kPictureSize));
}

} // namespace
} // namespace gnomon::app
