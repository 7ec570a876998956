#include "scene/deform.hpp"
#include "support/maths.hpp"

namespace gnomon {
namespace {

TEST(Space, ATransformScalesThenTurnsThenMoves) {
    const Transform transform{{1, 2, 3}, glm::angleAxis(kPi / 2.0, glm::dvec3(0, 0, 1)), {2, 1, 1}};
    EXPECT_TRUE(near(transform.matrix() * glm::dvec4(1, 0, 0, 1), {1, 4, 3, 1}));
}

TEST(Space, LookAtPointsMinusZAtTheTargetEvenStraightDown) {
    for (const glm::dvec3 eye : {glm::dvec3(3, 1, 2), glm::dvec3(0, 5, 0)}) {
        EXPECT_TRUE(near(lookAt(eye, glm::dvec3(0.0)).matrix() * glm::dvec4(0, 0, -glm::length(eye), 1), {0, 0, 0, 1}));
    }
    EXPECT_EQ(lookAt({1, 1, 1}, {1, 1, 1}), at(1, 1, 1));
}

TEST(Space, TransformedBoundsAreThoseOfTheCorners) {
    const glm::dmat4 matrix = Dice(4).transform().matrix();
    const Bounds box{{-1, 2, 3}, {4, 5, 7}};
    Bounds corners;
    for (int i = 0; i < 8; ++i) corners.add(glm::dvec3(matrix * glm::dvec4(box.corner(i), 1.0)));
    EXPECT_TRUE(near(box.transformed(matrix).min, corners.min));
    EXPECT_TRUE(near(box.transformed(matrix).max, corners.max));
    EXPECT_TRUE(Bounds{}.transformed(matrix).empty());
}

TEST(Space, AStatedFrameStaysWhollyVisible) {
    const Camera wide{.yfov = kPi / 2.0, .aspect = 2.0};
    EXPECT_TRUE(near(halfExtent(wide, {400, 100}), {4.0, 1.0}));
    EXPECT_TRUE(near(halfExtent(wide, {100, 100}), {2.0, 2.0}));
    EXPECT_TRUE(near(halfExtent({.yfov = kPi / 2.0, .fitShorterSide = true}, {100, 300}), {1.0, 3.0}));
}

TEST(Space, APinholeCameraProjectsAsItsIntrinsicsSay) {
    const glm::ivec2 size(640, 480);
    const Camera camera = pinholeCamera({500.0, 400.0}, {300.0, 200.0}, size);
    const glm::dvec2 onPicture = glm::dvec2(0.1, 0.2) / halfExtent(camera, size) + camera.shift;
    EXPECT_TRUE(near((onPicture * glm::dvec2(0.5, -0.5) + 0.5) * glm::dvec2(size), {300.0 + 50.0, 200.0 - 80.0}));
}

MeshData oneTriangle() {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}};
}

TEST(MakeMesh, FillsInIndicesAndBounds) {
    const Mesh mesh = makeMesh(oneTriangle());
    EXPECT_EQ(mesh->indices, (std::vector<std::uint32_t>{0, 1, 2}));
    EXPECT_EQ(mesh->bounds, (Bounds{{0, 0, 0}, {1, 2, 0}}));
    EXPECT_TRUE(makeMesh({})->bounds.empty());
}

TEST(MakeMesh, RefusesWhatARendererCouldNotDraw) {
    std::vector<MeshData> bad(8, oneTriangle());
    bad[0].positions[1].x = kNan;
    bad[1].indices = {0, 1, 3};
    bad[2].indices = {0, 1};
    bad[3].normals.resize(2);
    bad[4].uvSets.resize(kMaxUvSets + 1);
    bad[5].morphTargets = {{.positions = {{0, 0, 0}}}};
    bad[6].influences.resize(1);
    bad[7].topology = Topology::lines;
    for (const MeshData& data : bad) EXPECT_THROW(makeMesh(data), UsageError);
}

TEST(Primitives, HaveTheRightVolumeAndFaceOutwards) {
    for (const auto& [mesh, expected] : {std::pair(boxMesh({1, 2, 3}), 6.0),
                                         {sphereMesh(2.0f), 32.0 / 3.0 * kPi},
                                         {cylinderMesh(2.0f, 3.0f), 12.0 * kPi},
                                         {planeMesh(), 0.0}}) {
        double volume = 0.0;
        for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
            const auto corner = [&, &each = mesh](std::size_t n) { return each->positions[each->indices[i + n]]; };
            const glm::vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
            ASSERT_GT(glm::dot(glm::normalize(normal), mesh->normals[mesh->indices[i]]), 0.98f);
            volume += glm::dot(normal, corner(0)) / 6.0;
        }
        EXPECT_NEAR(volume, expected, 0.01 * expected);
    }
}

PosedVertices posedVertices(const Scene& scene, NodeId node) {
    PosedVertices posed;
    deform(*scene.shapes(node)[0].mesh, poseOf(scene, node), posed);
    return posed;
}

TEST(Deform, MorphsAndThenSkinsAsGltfSays) {
    Dice dice(5);
    const glm::dvec3 normal(0, 0, 1);
    MeshData data = oneTriangle();
    data.normals.assign(3, normal);
    data.tangents.assign(3, {1, 0, 0, 1});
    data.morphTargets = {{.positions = {3, {9, 9, 9}}}, {.positions = {3, {0, 0, 2}}}, {.positions = {3, {9, 9, 9}}}};
    data.influences = {{{3, {0, 1, 0, 0}}, {3, {2, 1, 0, 0}}}, {{3, {2, 0, 0, 0}}, {3, {1, 0, 0, 0}}}};
    for (int round = 0; round < 20; ++round) {
        Scene scene;
        const NodeId body = scene.add(Shape{makeMesh(data)}, dice.transform());
        Skin skin;
        glm::dmat4 blend(0.0);
        for (const double weight : {0.5, 0.25, 0.25}) {
            skin.joints.push_back(scene.addNode(dice.transform()));
            skin.inverseBind.emplace_back(dice.transform().matrix());
            blend += weight * scene.worldMatrix(skin.joints.back()) * glm::dmat4(skin.inverseBind.back());
        }
        scene.setSkin(body, skin);
        scene.setMorphWeights(body, {0.0f, 0.25f});

        const PosedVertices posed = posedVertices(scene, body);
        const glm::dmat4 world = scene.worldMatrix(body);
        const auto turned = [](const glm::dmat4& matrix, const glm::dvec3& vector) {
            return glm::normalize(glm::transpose(glm::inverse(glm::dmat3(matrix))) * vector);
        };
        EXPECT_TRUE(near(world * glm::dvec4(posed.positions[2], 1.0), blend * glm::dvec4(0.0, 2.0, 0.5, 1.0), 1e-4));
        EXPECT_TRUE(near(turned(world, posed.normals[2]), turned(blend, normal), 1e-3));
        EXPECT_NEAR(glm::dot(posed.normals[2], glm::vec3(posed.tangents[2])), 0.0f, 1e-3f);
    }
}

TEST(Deform, BoundsFollowThePoseUntilTheJointGoes) {
    MeshData data = oneTriangle();
    data.influences = {{{{0, 0, 0, 0}, {0, 0, 0, 0}, {7, 0, 0, 0}}, {{1, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}}}};
    Scene scene;
    const NodeId joint = scene.addNode(at(0, 0, 5));
    const NodeId body = scene.add(Shape{makeMesh(data)});
    scene.setSkin(body, {{joint}, {glm::mat4(1.0f)}});
    // The vertex with no weight, and the one with no such joint, stay.
    EXPECT_EQ(scene.bounds(), (Bounds{{0, 0, 0}, {1, 2, 5}}));
    scene.remove(joint);
    EXPECT_EQ(scene.bounds(), (Bounds{{0, 0, 0}, {1, 2, 0}}));
    scene.setFlags(body, {.visible = false});
    EXPECT_TRUE(scene.bounds().empty());
}

TEST(Deform, AnOverflowLeavesTheMeshAtRest) {
    MeshData data = oneTriangle();
    data.morphTargets = {{.positions = {3, {1e30f, 0, 0}}}};
    Scene scene;
    const NodeId body = scene.add(Shape{makeMesh(data)});
    scene.setMorphWeights(body, {1e30f});
    EXPECT_EQ(posedVertices(scene, body).positions, data.positions);
}

} // namespace
} // namespace gnomon
