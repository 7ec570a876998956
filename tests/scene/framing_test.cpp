#include "support/maths.hpp"

#include <gnomon/framing.hpp>

namespace gnomon {
namespace {

/// The box around every vertex: x and y from -1 to 1 across the picture, z the depth.
Bounds projectedBounds(const Scene& scene, const View& view, glm::ivec2 size) {
    Bounds seen;
    scene.traverse([&](NodeId node) {
        const glm::dmat4 cameraFromMesh = glm::inverse(view.pose) * scene.worldMatrix(node);
        for (const Shape& shape : scene.shapes(node)) {
            for (const glm::vec3& position : shape.mesh->positions) {
                const glm::dvec4 point = cameraFromMesh * glm::dvec4(position, 1.0);
                const glm::dvec2 extent = halfExtent(view.camera, size) * (view.camera.orthographic ? 1.0 : -point.z);
                seen.add(glm::dvec3(glm::dvec2(point) / extent, -point.z));
            }
        }
    });
    return seen;
}

TEST(FrameScene, TheOutlineFillsThePictureAndIsCentred) {
    const std::array meshes{sphereMesh(1.0f, 12), boxMesh({3.0f, 0.2f, 1.0f}), cylinderMesh(0.2f, 5.0f, 8)};
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Scene scene;
        const double scale = std::pow(10.0, dice.between(-4.0, 4.0));
        const NodeId model = scene.addNode({.translation = dice.vector(-1e4, 1e4) * scale, .scale = glm::dvec3(scale)});
        for (int i = dice.below(6); i >= 0; --i) scene.add(Shape{meshes[std::size_t(i % 3)]}, dice.transform(), model);
        const glm::ivec2 size(100 + dice.below(900), 100 + dice.below(900));
        const Framing framing{dice.between(-180, 180), dice.between(-90, 90), dice.between(0.0, 0.3),
                              dice.between(10, 70),    seed % 3 == 0,         UpAxis(seed % 2)};

        const Bounds seen = projectedBounds(scene, frameScene(scene, size, framing), size);
        EXPECT_NEAR(std::max(seen.max.x, seen.max.y), 1.0 - 2.0 * framing.margin, 1e-6);
        EXPECT_TRUE(near(glm::dvec2(seen.center()), glm::dvec2(0.0), 0.005));
        EXPECT_GT(seen.min.z, 0.0);
    }
}

TEST(FrameScene, AnglesAreMeasuredFromTheFront) {
    Scene scene;
    scene.add(Shape{boxMesh()});
    const auto pose = [&](double azimuth, double elevation, UpAxis up) {
        return frameScene(scene, {4, 3}, {.azimuth = azimuth, .elevation = elevation, .up = up}).pose;
    };
    EXPECT_TRUE(near(pose(0, 0, UpAxis::y)[2], {0, 0, 1, 0}));
    EXPECT_TRUE(near(pose(90, 0, UpAxis::y)[2], {1, 0, 0, 0}));
    EXPECT_TRUE(near(pose(0, 90, UpAxis::y)[1], {0, 0, -1, 0}));
    EXPECT_TRUE(near(pose(0, 0, UpAxis::z)[2], {0, -1, 0, 0}));
    EXPECT_TRUE(near(pose(0, 0, UpAxis::z)[1], {0, 0, 1, 0}));
}

TEST(FrameScene, LeavesOutWhatIsHiddenUnusedOrNotTheSubject) {
    Scene scene;
    MeshData data{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}};
    const NodeId subject = scene.add(Shape{makeMesh(data)});
    const View alone = frameScene(scene, {4, 3});

    data.positions.emplace_back(3, 3, 3);
    scene.setShapes(subject, {{makeMesh(data)}});
    const NodeId other = scene.add(Shape{boxMesh()}, at(50, 0, 0));
    EXPECT_TRUE(near(frameScene(scene, {4, 3}, {.subject = subject}).pose, alone.pose));
    scene.setFlags(other, {.visible = false});
    scene.add(Shape{boxMesh()}, {.translation = {0, 70, 0}, .scale = glm::dvec3(0.0)});
    EXPECT_TRUE(near(frameScene(scene, {4, 3}).pose, alone.pose));
}

TEST(FrameScene, DoesNotDependOnAnEarlierCamera) {
    Scene scene;
    const NodeId lod = scene.addNode();
    scene.setGrouping(lod, Lod{.ranges = {10.0}});
    const NodeId detailed = scene.add(Shape{boxMesh()}, {}, lod);
    scene.addNode({}, lod);
    const View first = frameScene(scene, {4, 3});
    scene.faceViewer(at(0, 0, 100).matrix());
    EXPECT_EQ(frameScene(scene, {4, 3}), first);
    EXPECT_FALSE(scene.effectiveFlags(detailed).visible);
}

TEST(FrameScene, CopesWithNothingAPointAndANeedle) {
    Scene scene;
    EXPECT_GT(glm::length(glm::dvec3(frameScene(scene, {4, 3}).pose[3])), 0.0);
    const NodeId node = scene.addNode();
    for (const float length : {0.0f, 4.0f}) {
        scene.setShapes(node,
                        {{makeMesh({.topology = Topology::lines, .positions = {{1, 2, 3}, {1, 2, 3 + length}}})}});
        for (const bool orthographic : {false, true}) {
            const View view = frameScene(scene, {4, 3}, {.azimuth = 0, .elevation = 0, .orthographic = orthographic});
            const Bounds seen = projectedBounds(scene, view, {4, 3});
            EXPECT_TRUE(near(glm::dvec2(seen.max), glm::dvec2(0.0), 1e-3));
            EXPECT_GT(seen.min.z, 0.1);
        }
    }
}

TEST(FrameScene, GoesRoundToTheVisibleSideOfASheetUnlessToldWhereToStand) {
    for (const glm::dvec3 normal : {glm::dvec3(0, 0, -1), glm::dvec3(0, -1, 0)}) {
        Scene scene;
        scene.add(Shape{planeMesh()}, {.rotation = glm::dquat(glm::dvec3(0, 1, 0), normal)});
        EXPECT_GT(glm::dot(glm::dvec3(frameScene(scene, {4, 3}).pose[3]), normal), 0.0);
        EXPECT_LT(glm::dot(glm::dvec3(frameScene(scene, {4, 3}, {.azimuth = 10.0}).pose[3]), normal), 0.0);
    }
}

TEST(FrameScene, RefusesAnImpossibleFrame) {
    const Scene scene;
    EXPECT_THROW(frameScene(scene, {0, 3}), UsageError);
    EXPECT_THROW(frameScene(scene, {4, 3}, {.margin = 0.5}), UsageError);
    EXPECT_THROW(frameScene(scene, {4, 3}, {.fov = 180.0}), UsageError);
    EXPECT_THROW(frameScene(scene, {4, 3}, {.azimuth = kNan}), UsageError);
}

TEST(DefaultView, PrefersTheFirstCamera) {
    Scene scene;
    scene.add(Shape{boxMesh()});
    EXPECT_EQ(defaultView(scene, {4, 3}), frameScene(scene, {4, 3}));
    const NodeId first = scene.add(Camera{}, at(0, 0, 9));
    scene.add(Camera{});
    EXPECT_EQ(defaultView(scene, {4, 3}), scene.view(first));
}

} // namespace
} // namespace gnomon
