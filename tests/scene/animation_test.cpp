#include "scene/change_feed.hpp"
#include "support/maths.hpp"

namespace gnomon {
namespace {

class Playing : public testing::Test {
protected:
    /// Moves the node along X, from 0 at one second to 10 at two.
    [[nodiscard]] Channel slide(Interpolation how = Interpolation::linear) const {
        return {.node = node, .interpolation = how, .times = {1, 2}, .values = {0, 0, 0, 10, 0, 0}};
    }
    [[nodiscard]] Channel ramp(Property property, std::vector<float> values) const {
        return {.node = node, .material = paint, .property = property, .times = {0, 1}, .values = std::move(values)};
    }
    double xAt(double seconds) {
        scene.setTime(seconds);
        return positionOf(scene, node).x;
    }

    Scene scene;
    NodeId node = scene.add(Light{.type = LightType::spot, .innerCone = 0.5f});
    MaterialId paint = scene.addMaterial({.textures = {{TextureSlot::normal, {std::make_shared<Image>(1, 1)}}}});
};

TEST_F(Playing, ALoopShowsItsLastKeyAndThenWraps) {
    scene.addAnimation({.channels = {slide()}});
    EXPECT_EQ(scene.duration(), 2.0);
    for (const auto& [seconds, x] :
         {std::pair(-1.0, 0.0), {0.5, 0.0}, {1.25, 2.5}, {2.0, 10.0}, {2.01, 0.0}, {3.5, 5.0}}) {
        EXPECT_EQ(xAt(seconds), x) << "at " << seconds;
    }
}

TEST_F(Playing, OneThatDoesNotLoopWaitsForItsStartAndHoldsItsEnd) {
    const AnimationId id = scene.addAnimation({.channels = {slide()}, .start = 10.0, .loop = false});
    EXPECT_EQ(xAt(1.5), 0.0);
    EXPECT_EQ(xAt(11.5), 5.0);
    EXPECT_EQ(xAt(99.0), 10.0);
    scene.setPlaying(id, false);
    EXPECT_EQ(xAt(11.5), 10.0);
    EXPECT_EQ(scene.duration(), 0.0);
}

TEST_F(Playing, AKeyIsReachedAtTheDecimalTimeThatItsFloatStandsFor) {
    scene.addAnimation({.channels = {{.node = node,
                                      .interpolation = Interpolation::step,
                                      .times = {0.0f, 0.1f, 0.7f},
                                      .values = {0, 0, 0, 1, 0, 0, 2, 0, 0}}}});
    EXPECT_EQ(xAt(0.0999), 0.0);
    EXPECT_EQ(xAt(0.1), 1.0);
    EXPECT_EQ(xAt(0.7), 2.0);
}

TEST_F(Playing, ACubicFollowsTheHermiteFormula) {
    scene.addAnimation({.channels = {{.node = node,
                                      .interpolation = Interpolation::cubic,
                                      .times = {1, 3},
                                      .values = {99, 0, 0, 2, 0, 0, 5, 0, 0, -3, 0, 0, 7, 0, 0, 99, 0, 0}}}});
    for (const double t : {0.0, 0.2, 0.5, 0.9, 1.0}) {
        const double expected = (2 * t * t * t - 3 * t * t + 1) * 2 + 2 * (t * t * t - 2 * t * t + t) * 5 +
                                (-2 * t * t * t + 3 * t * t) * 7 + 2 * (t * t * t - t * t) * -3;
        EXPECT_NEAR(xAt(1.0 + 2.0 * t), expected, 1e-9);
    }
}

TEST_F(Playing, ARotationTakesTheShortWayAtAnEvenPace) {
    scene.addAnimation({.channels = {ramp(Property::rotation, {0, 0, 0, 1, 0, 0, -std::sin(1.0f), -std::cos(1.0f)})}});
    for (const double t : {0.1, 0.25, 0.8}) {
        scene.setTime(t);
        EXPECT_TRUE(near(scene.worldMatrix(node)[0], {std::cos(2.0 * t), std::sin(2.0 * t), 0.0, 0.0}));
    }
}

TEST_F(Playing, DrivesLightsCamerasMaterialsAndWeights) {
    scene.setCamera(node, Camera{});
    Channel scroll = ramp(Property::textureTransform, {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 4, 6});
    scroll.texture = TextureSlot::normal;
    scene.addAnimation({.channels = {ramp(Property::lightIntensity, {0, 8}), ramp(Property::cameraYfov, {1, 2}),
                                     ramp(Property::alpha, {0, 0.5}), ramp(Property::baseColor, {0, 0, 0, 1, 0, 1}),
                                     ramp(Property::morphWeights, {0, 1, 1, 2}), ramp(Property::visible, {0, 0}),
                                     ramp(Property::lightAmbientIntensity, {0, 1}), scroll}});
    ChangeFeed feed;
    feed.read(scene);
    scene.setTime(0.5);
    EXPECT_EQ(scene.light(node)->intensity, 4.0f);
    EXPECT_EQ(scene.camera(node)->yfov, 1.5);
    EXPECT_EQ(scene.material(paint).baseColor, glm::vec4(0.5, 0.0, 0.5, 0.25));
    EXPECT_EQ(scene.material(paint).textures.at(TextureSlot::normal).transform[2], glm::vec3(2, 3, 1));
    EXPECT_EQ(scene.morphWeights(node)[1], 1.5f);

    const Changes changes = feed.read(scene);
    EXPECT_EQ(changes.materials, std::vector{paint});
    EXPECT_EQ(changes.nodes.at(0).what, changed::kLight | changed::kPose | changed::kFlags);
    EXPECT_FALSE(changes.edited);
}

TEST_F(Playing, ValuesStayInRangeWithoutBeingLost) {
    scene.addAnimation({.channels = {ramp(Property::lightOuterCone, {-1, 3}), ramp(Property::roughness, {-1, 3})}});
    scene.setTime(0.0);
    EXPECT_GT(scene.light(node)->outerCone, 0.0f);
    EXPECT_EQ(scene.light(node)->innerCone, scene.light(node)->outerCone);
    EXPECT_EQ(scene.material(paint).roughness, 0.0f);
    scene.setTime(1.0);
    EXPECT_EQ(scene.light(node)->outerCone, float(kPi / 2.0));
    EXPECT_EQ(scene.light(node)->innerCone, 0.5f);
    EXPECT_EQ(scene.material(paint).roughness, 1.0f);
}

TEST_F(Playing, ConstantFinishedAndOverriddenChannelsChangeNothing) {
    Channel cubic = ramp(Property::scale, {0, 0, 0, 0.3f, 0.7f, 1.1f, 0, 0, 0, 0, 0, 0, 0.3f, 0.7f, 1.1f, 0, 0, 0});
    cubic.interpolation = Interpolation::cubic;
    scene.addAnimation({.channels = {ramp(Property::morphWeights, {0, 1}), ramp(Property::metallic, {0, 1})}});
    scene.addAnimation({.channels = {ramp(Property::rotation, {0.1f, 0.2f, 0.3f, 0.9f, 0.1f, 0.2f, 0.3f, 0.9f}), cubic,
                                     ramp(Property::morphWeights, {0.3f, 0.3f}), ramp(Property::metallic, {1, 1})}});
    scene.addAnimation({.channels = {slide()}, .loop = false});
    scene.setTime(3.0);
    ChangeFeed feed;
    feed.read(scene);
    for (int frame = 1; frame < 100; ++frame) {
        scene.setTime(3.0 + frame / 60.0);
        const Changes changes = feed.read(scene);
        ASSERT_TRUE(changes.nodes.empty() && changes.materials.empty()) << "in frame " << frame;
    }
    EXPECT_EQ(scene.morphWeights(node)[0], 0.3f);
}

TEST_F(Playing, SkipsRemovedTargetsAndEndsWithItsOwner) {
    const NodeId owner = scene.addNode();
    const AnimationId id = scene.addAnimation({.channels = {slide()}}, owner);
    scene.remove(node);
    node = scene.addNode();
    EXPECT_EQ(xAt(1.5), 0.0);
    scene.remove(owner);
    scene.setTime(1.6);
    EXPECT_TRUE(scene.animations().empty());
    EXPECT_THROW(scene.setPlaying(id, true), UsageError);
}

TEST_F(Playing, RefusesBadChannels) {
    for (const Channel& bad :
         {ramp(Property::rotation, {0, 0, 0, 1, 1, 1}), ramp(Property::metallic, {0, kNan}),
          ramp(Property::morphWeights, {0, 1, 2}), slide(Interpolation::cubic), Channel{.node = node},
          Channel{.node = node, .times = {2, 1}, .values = {0, 0, 0, 0, 0, 0}},
          Channel{.times = {0}, .values = {0, 0, 0}}}) {
        EXPECT_THROW(scene.addAnimation({.channels = {bad}}), UsageError);
    }
    EXPECT_THROW(scene.setTime(kNan), UsageError);
    EXPECT_TRUE(scene.animations().empty());
}

} // namespace
} // namespace gnomon
