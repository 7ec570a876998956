#include "scene/staging.hpp"
#include "support/maths.hpp"

#include <algorithm>
#include <gnomon/framing.hpp>

namespace gnomon {
namespace {

Transform facingDown(double height, double x = 0.0) {
    return lookAt({x, height, 0.0}, {x, 0.0, 0.0});
}

Scene floorScene(float side = 4.0f) {
    Scene scene;
    scene.add(Shape{planeMesh(glm::vec2(side))});
    return scene;
}

/// How white a white surface under `lux` is in the picture.
double whiteness(Scene& scene, double lux) {
    return lux / kPi * stageScene(scene, {}).exposure;
}

/// A box whose faces look in, without those that `open` names by their outward direction.
Mesh roomMesh(const glm::vec3& size, const std::vector<glm::vec3>& open = {}) {
    const Mesh box = boxMesh(size);
    MeshData room{.positions = box->positions};
    for (auto index = box->indices.rbegin(); index != box->indices.rend(); ++index) {
        if (std::ranges::count(open, box->normals[*index]) == 0) room.indices.push_back(*index);
    }
    return makeMesh(room);
}

TEST(Staging, ASceneWithNoLightsGetsAKeyFromAboveAndTheLeft) {
    Scene scene;
    scene.add(Shape{boxMesh()});
    for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
        const Staging staging = stageScene(scene, {.up = up});
        EXPECT_EQ(staging.exposure, 1.0f);
        EXPECT_NEAR(staging.keyLight.value_or(Light{}).intensity / kPi + staging.environmentScale, 1.0, 0.25);
        const glm::dvec3 seen = staging.towardKeyLight * glm::dmat3(frameScene(scene, {4, 3}, {.up = up}).pose);
        EXPECT_TRUE(seen.x < -0.3 && seen.y > 0.3 && seen.z > 0.3);
    }
    const Staging bare = stageScene(scene, {.environment = "none"});
    EXPECT_TRUE(bare.keyLight && bare.environmentScale == 0.0f);
    const Staging named = stageScene(scene, {.environment = "sky.hdr"});
    EXPECT_TRUE(!named.keyLight && named.environmentScale == 1.0f);
}

TEST(Staging, OnlyAPureVrmlSceneUsesDisplayValues) {
    Scene scene;
    scene.add(Shape{boxMesh(), scene.addMaterial({.shading = Shading::vrml})});
    scene.add(Light{.intensity = 0.3f, .vrml = VrmlLight{}}, at(0, 3, 0));
    const Staging pure = stageScene(scene, {});
    EXPECT_TRUE(pure.displayValues && !pure.keyLight);
    EXPECT_EQ(pure.exposure, 1.0f);
    EXPECT_EQ(pure.environmentScale, 0.0f);

    const NodeId other = scene.add(Shape{boxMesh()});
    EXPECT_FALSE(stageScene(scene, {}).displayValues);
    scene.setFlags(other, {.visible = false});
    EXPECT_TRUE(stageScene(scene, {}).displayValues);
    scene.add(Light{});
    EXPECT_FALSE(stageScene(scene, {}).displayValues);
}

TEST(Exposure, MakesTheLitFloorWhiteAtAnyStrength) {
    for (const float intensity : {1e-3f, 1.0f, 50'000.0f, 683'000.0f}) {
        Scene scene = floorScene();
        const NodeId node = scene.add(Light{.type = LightType::sun, .intensity = intensity}, facingDown(3));
        EXPECT_NEAR(whiteness(scene, intensity), 1.0, 1e-5);
        for (const LightType type : {LightType::point, LightType::spot}) {
            scene.setLight(node, Light{.type = type, .intensity = intensity});
            const double brightest = whiteness(scene, intensity / 9.0);
            EXPECT_TRUE(brightest >= 1.0 && brightest < 1.5) << brightest << " right below " << intensity << " cd";
        }
        const Staging staging = stageScene(scene, {});
        EXPECT_NEAR(staging.environmentScale * staging.exposure, 0.05, 0.03);
        EXPECT_FLOAT_EQ(staging.emissiveScale * staging.exposure, 1.0f);
    }
}

TEST(Exposure, FollowsWhatTheFirstCameraSees) {
    for (const bool orthographic : {false, true}) {
        Scene scene = floorScene(1000.0f);
        scene.add(Light{.intensity = 9.0f, .range = 50.0f}, at(0, 3, 0));
        scene.add(Light{.intensity = 1e6f, .range = 50.0f}, at(100, 3, 0));
        const NodeId camera = scene.add(Camera{.orthographic = orthographic}, facingDown(2));
        scene.add(Camera{}, facingDown(2, 100));
        EXPECT_NEAR(whiteness(scene, 1.0), 1.0, 0.1);
        scene.setTransform(camera, lookAt({0, 1, 0}, {0, 2, 0}));
        EXPECT_LT(whiteness(scene, 1.0), 0.1) << "a camera that sees nothing gives way to the whole scene";
    }
}

TEST(Exposure, AModelOnAWideFloorIsNotBurntOut) {
    Scene scene = floorScene(200.0f);
    scene.add(Shape{boxMesh()});
    scene.add(Light{.intensity = 9.0f}, at(0, 3, 0));
    EXPECT_LT(whiteness(scene, 1.0), 4.0);
}

TEST(Exposure, IsTheSameAtAnyTimeAndLeavesThePoseAlone) {
    Scene scene = floorScene();
    const NodeId lamp = scene.add(Light{.type = LightType::sun}, facingDown(3));
    scene.addAnimation(
        {.channels = {{.node = lamp, .property = Property::lightIntensity, .times = {0, 1, 2}, .values = {0, 80, 0}}}});
    scene.setTime(0.0);
    const float atStart = stageScene(scene, {}).exposure;
    EXPECT_EQ(scene.light(lamp)->intensity, 0.0f);
    EXPECT_NEAR(80.0 / kPi * atStart, 1.0, 0.3);

    scene.setTime(0.25);
    EXPECT_EQ(stageScene(scene, {.shadows = ShadowMode::off}).exposure, atStart);
    EXPECT_EQ(scene.time(), 0.25);
    EXPECT_EQ(scene.light(lamp)->intensity, 20.0f);
}

TEST(Staging, KeepsWhatTheUserDidToAnimatedThings) {
    Scene scene = floorScene();
    const NodeId lamp = scene.add(Light{});
    const MaterialId paint = scene.addMaterial({});
    scene.addAnimation(
        {.channels = {{.node = lamp, .times = {0, 1}, .values = {0, 1, 0, 0, 2, 0}},
                      {.node = lamp, .property = Property::lightRange, .times = {0}, .values = {9}},
                      {.material = paint, .property = Property::metallic, .times = {0}, .values = {1}}}});
    scene.setTime(0.5);
    scene.setTransform(lamp, at(7, 7, 7));
    scene.setLight(lamp, Light{});
    scene.setMaterial(paint, {});
    stageScene(scene, {});
    EXPECT_EQ(positionOf(scene, lamp), glm::dvec3(7.0));
    EXPECT_EQ(*scene.light(lamp), Light{});
    EXPECT_EQ(scene.material(paint), Material{});
}

TEST(Exposure, AGivenOneIgnoresTheLights) {
    Scene scene = floorScene();
    const NodeId lamp = scene.add(Light{.intensity = 500.0f}, at(0, 2, 0));
    const auto levels = [&](const Settings& settings) {
        const Staging staging = stageScene(scene, settings);
        return glm::vec3(staging.exposure, staging.emissiveScale, staging.environmentScale);
    };
    const glm::vec3 metered = levels({});
    const glm::vec3 fixed = levels({.exposure = 2.0f});
    EXPECT_EQ(glm::vec2(fixed), glm::vec2(2.0f, 1.0f));
    EXPECT_EQ(levels({.environment = "sky.hdr", .exposure = 2.0f}).z, 1.0f);

    scene.setLight(lamp, Light{.intensity = 1000.0f});
    EXPECT_FLOAT_EQ(levels({}).x, 0.5f * metered.x);
    EXPECT_EQ(levels({.autoExposure = metered.x}), metered);
    EXPECT_EQ(levels({.exposure = 2.0f}), fixed);
}

TEST(Exposure, SurvivesDegenerateScenes) {
    Scene scene;
    scene.add(Light{});
    EXPECT_EQ(stageScene(scene, {}).exposure, 1.0f);
    scene.add(Shape{planeMesh()});
    scene.add(Camera{});
    const float exposure = stageScene(scene, {}).exposure;
    EXPECT_TRUE(std::isfinite(exposure) && exposure > 0.0f);
}

bool shutInBy(const Mesh& mesh, const Transform& place = {}, std::optional<bool> mark = {}) {
    Scene scene = floorScene(500.0f);
    scene.add(Shape{mesh}, place);
    scene.add(Light{.type = LightType::sun, .shadow = {.cast = mark}, .vrml = VrmlLight{}});
    scene.add(Camera{}, at(0.3, 1.6, 0.2));
    return stageScene(scene, {}).viewpointShutIn;
}

TEST(ViewpointShutIn, ByRoomsAndSkiesButNotByWallsAlone) {
    EXPECT_TRUE(shutInBy(roomMesh({6, 6, 6})));
    EXPECT_TRUE(shutInBy(roomMesh({6, 6, 6}, {{1, 0, 0}})));
    EXPECT_TRUE(shutInBy(sphereMesh(200.0f)));
    EXPECT_FALSE(shutInBy(roomMesh({6, 6, 6}, {{0, 1, 0}})));
    EXPECT_FALSE(shutInBy(roomMesh({6, 6, 6}), at(5, 0, 0)));
    EXPECT_FALSE(shutInBy(planeMesh(), at(0, 3, 0)));
    EXPECT_FALSE(shutInBy(roomMesh({6, 6, 6}), {}, true));
}

TEST(IsBulb, ForASmallClosedMeshAroundTheLampAlone) {
    for (const double unit : {1.0, 100.0}) {
        const glm::dmat4 place = Transform{.translation = {1, 2, 3}, .scale = glm::dvec3(unit)}.matrix();
        const auto bulb = [&](const Mesh& mesh, const glm::dvec3& lamp = glm::dvec3(0.0), double sceneRadius = 10.0) {
            return isBulb(*mesh, place, place * glm::dvec4(lamp, 1.0), sceneRadius * unit);
        };
        EXPECT_TRUE(bulb(sphereMesh(0.1f)));
        EXPECT_TRUE(bulb(boxMesh(glm::vec3(0.2f)), {0.05, 0.0, 0.0}));
        EXPECT_FALSE(bulb(sphereMesh(0.1f), glm::dvec3(0.09))) << "within its box, but outside it";
        EXPECT_FALSE(bulb(roomMesh(glm::vec3(0.3f), {{0, -1, 0}}))) << "a shade";
        EXPECT_FALSE(bulb(boxMesh({6, 3, 6}))) << "a room";
        EXPECT_FALSE(bulb(roomMesh({6, 3, 6}), glm::dvec3(0.0), 1000.0)) << "a room in a city";
    }
}

} // namespace
} // namespace gnomon
