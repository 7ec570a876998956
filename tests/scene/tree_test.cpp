#include "support/maths.hpp"

#include <gmock/gmock.h>

namespace gnomon {
namespace {

using testing::ElementsAre;

TEST(Tree, KeepsChildrenInOrderThroughEdits) {
    Scene scene;
    const NodeId a = scene.addNode({}, {}, "a");
    const NodeId b = scene.addNode({}, {}, "twin");
    const NodeId c = scene.addNode({}, {}, "twin");
    EXPECT_EQ(scene.root().index, 0U);
    EXPECT_FALSE(scene.parent(scene.root()));
    EXPECT_EQ(scene.find("twin"), b);

    scene.reparent(c, a);
    EXPECT_EQ(scene.find("twin"), c);
    scene.reparent(a, {});
    EXPECT_THAT(scene.children(scene.root()), ElementsAre(b, a));
    std::vector<NodeId> visited;
    scene.traverse([&](NodeId node) { visited.push_back(node); });
    EXPECT_THAT(visited, ElementsAre(scene.root(), b, a, c));

    scene.remove(a);
    EXPECT_EQ(scene.nodeCount(), 2U);
    EXPECT_FALSE(scene.find("a"));
}

TEST(Tree, RefusesStaleHandlesEvenWhenTheirSlotIsReused) {
    Scene scene;
    const NodeId old = scene.addNode();
    scene.remove(old);
    EXPECT_FALSE(scene.contains({old.index, old.generation + 1}));
    const NodeId fresh = scene.addNode();
    ASSERT_EQ(fresh.index, old.index);
    for (const NodeId bad : {old, NodeId{}, NodeId{99, 1}}) {
        EXPECT_FALSE(scene.contains(bad));
        EXPECT_THROW(scene.setTransform(bad, {}), UsageError);
        EXPECT_THROW(scene.remove(bad), UsageError);
    }
    EXPECT_THROW(scene.addNode({}, old), UsageError);
}

TEST(Tree, AWrongCallChangesNothing) {
    Scene scene;
    const NodeId top = scene.addNode();
    const NodeId leaf = scene.addNode({}, scene.addNode({}, top));
    EXPECT_THROW(scene.reparent(top, leaf), UsageError);
    EXPECT_THROW(scene.reparent(leaf, leaf), UsageError);
    EXPECT_THROW(scene.reparent(scene.root(), top), UsageError);
    EXPECT_THROW(scene.remove(scene.root()), UsageError);
    EXPECT_THROW(scene.addNode(at(kNan, 0, 0)), UsageError);
    EXPECT_THROW(scene.add(Shape{}), UsageError);
    EXPECT_THROW(scene.add(Shape{boxMesh(), {7, 1}}), UsageError);
    EXPECT_THROW(scene.add(Light{.intensity = kNan}), UsageError);
    EXPECT_THROW(scene.add(Camera{.pixelAspect = 0.0}), UsageError);
    EXPECT_THROW(scene.addMaterial({.roughness = kNan}), UsageError);
    EXPECT_THROW(scene.setGrouping(top, Lod{.ranges = {kNan}}), UsageError);
    EXPECT_THROW(scene.setSkin(top, {.joints = {leaf}}), UsageError);
    EXPECT_THROW(std::ignore = scene.view(top), UsageError);
    EXPECT_EQ(scene.nodeCount(), 4U);
    EXPECT_TRUE(scene.materials().empty());
    EXPECT_EQ(scene.parent(top), scene.root());
}

TEST(Tree, StopsATraversalThatChangesTheTree) {
    Scene scene;
    const NodeId node = scene.addNode();
    EXPECT_THROW(scene.traverse([&](NodeId each) { scene.remove(each); }, node), UsageError);
}

TEST(Tree, DegenerateValuesBecomeUsable) {
    Scene scene;
    const NodeId node =
        scene.add(Light{.intensity = -1.0f, .innerCone = 1.0f, .outerCone = 0.0f}, {.rotation = {0.0, 0.0, 0.0, 0.0}});
    EXPECT_EQ(scene.worldMatrix(node), glm::dmat4(1.0));
    EXPECT_EQ(scene.light(node)->intensity, 0.0f);
    EXPECT_GT(scene.light(node)->outerCone, 0.0f);
    EXPECT_LE(scene.light(node)->innerCone, scene.light(node)->outerCone);

    const Transform vast{.scale = glm::dvec3(1e200)};
    EXPECT_EQ(scene.worldMatrix(scene.addNode(vast, scene.addNode(vast)))[0], glm::dvec4(0.0));
}

// Recursion would overflow the stack here, and a quadratic step would take minutes.
TEST(Tree, HandlesAVeryDeepChain) {
    constexpr std::size_t kDepth = 100'000;
    Scene scene;
    std::vector<NodeId> chain{scene.addNode()};
    while (chain.size() < kDepth) {
        const NodeId node = scene.addNode();
        scene.reparent(node, chain.back());
        std::ignore = scene.worldMatrix(chain.emplace_back(node));
    }
    for (std::size_t i = kDepth; i-- > 0;) scene.setTransform(chain[i], at(1, 0, 0));
    EXPECT_EQ(positionOf(scene, chain.back()).x, double(kDepth));
    scene.remove(chain.front());
    EXPECT_EQ(scene.nodeCount(), 1U);
}

TEST(Tree, KeepsShearAndDecomposesTheRest) {
    Dice dice(1);
    Scene scene;
    const NodeId node = scene.addNode();
    for (int round = 0; round < 60; ++round) {
        Transform plain = dice.transform();
        if (round % 2 == 0) plain.scale[round % 3] = 0.0;
        scene.setMatrix(node, plain.matrix());
        EXPECT_TRUE(near(scene.transform(node).matrix(), plain.matrix()));

        const glm::dmat4 sheared = dice.transform().matrix() * dice.transform().matrix();
        scene.setMatrix(node, sheared);
        EXPECT_TRUE(near(scene.worldMatrix(node), sheared));
    }
}

TEST(Tree, AViewHasNoScaleOrMirror) {
    Scene scene;
    Transform place = lookAt({1, 2, 3}, {0, 0, 0});
    const glm::dmat4 rigid = place.matrix();
    for (const glm::dvec3 scale : {glm::dvec3(2, 3, 4), glm::dvec3(-1, 1, 1), glm::dvec3(1, 1, 0)}) {
        place.scale = scale;
        EXPECT_TRUE(near(scene.view(scene.add(Camera{}, place)).pose, rigid));
    }
    place.scale = glm::dvec3(0.0);
    EXPECT_EQ(glm::determinant(scene.view(scene.add(Camera{}, place)).pose), 1.0);
    EXPECT_EQ(scene.view(scene.add(Camera{.near = 2.0, .far = 1.0})).camera.far, 0.0);
}

TEST(Tree, ListsLightsInTheOrderTheyWereGiven) {
    Scene scene;
    const NodeId late = scene.addNode();
    const NodeId first = scene.add(Light{});
    const NodeId gone = scene.add(Light{});
    scene.setLight(late, Light{});
    scene.setLight(first, Light{.intensity = 2.0f});
    scene.remove(gone);
    EXPECT_THAT(scene.lights(), ElementsAre(first, late));
    scene.setLight(first, std::nullopt);
    EXPECT_THAT(scene.lights(), ElementsAre(late));
}

TEST(Tree, AMaterialLivesAsLongAsItsOwnerOrAShape) {
    Scene scene;
    const NodeId owner = scene.addNode();
    const MaterialId used = scene.addMaterial({}, owner);
    const MaterialId unused = scene.addMaterial({}, owner);
    const NodeId user = scene.add(Shape{boxMesh(), used});
    scene.remove(owner);
    EXPECT_THAT(scene.materials(), ElementsAre(used));
    EXPECT_THROW(std::ignore = scene.material(unused), UsageError);

    scene.setShapes(user, {{planeMesh(), used}});
    EXPECT_THAT(scene.materials(), ElementsAre(used));
    scene.setShapes(user, {});
    EXPECT_TRUE(scene.materials().empty());
}

TEST(Lod, ChoosesByDistanceInItsOwnUnits) {
    Scene scene;
    const NodeId lod = scene.addNode({.scale = glm::dvec3(2.0)});
    scene.setGrouping(lod, Lod{.ranges = {5.0, 10.0, 20.0}, .center = {0.0, 0.0, 1.0}});
    const std::array levels{scene.addNode({}, lod), scene.addNode({}, lod), scene.addNode({}, lod)};
    for (const auto& [z, shown] : {std::pair(11.9, 0U), {12.0, 1U}, {30.0, 2U}, {500.0, 2U}, {0.0, 0U}}) {
        scene.faceViewer(at(0, 0, z).matrix());
        for (unsigned level = 0; level < 3; ++level) {
            EXPECT_EQ(scene.effectiveFlags(levels[level]).visible, level == shown) << "from " << z;
        }
    }
}

TEST(Billboard, TurnsAboutItsAxisToTheViewer) {
    Scene scene;
    const NodeId board = scene.addNode(at(1, 0, 0));
    scene.setGrouping(board, Billboard{});
    scene.faceViewer(at(4, 9, -4).matrix());
    EXPECT_TRUE(near(scene.worldMatrix(board)[2], {0.6, 0.0, -0.8, 0.0}));
    EXPECT_TRUE(near(scene.worldMatrix(board)[1], {0.0, 1.0, 0.0, 0.0}));
    scene.faceViewer(at(1, 9, 0).matrix());
    EXPECT_TRUE(near(scene.worldMatrix(board), at(1, 0, 0).matrix()));
}

TEST(Billboard, NestedOnesDependOnTheLastPoseAlone) {
    Dice dice(2);
    Scene scene;
    const NodeId inner = scene.addNode(at(2, 0, 0));
    scene.setGrouping(inner, Billboard{.axis = glm::dvec3(0.0)});
    const NodeId outer = scene.addNode();
    scene.setGrouping(outer, Billboard{});
    scene.reparent(inner, outer);
    for (int round = 0; round < 20; ++round) {
        const glm::dvec3 eye = dice.vector(-9.0, 9.0);
        const glm::dmat4 camera = lookAt(eye, dice.vector(-1.0, 1.0), dice.vector(-1.0, 1.0)).matrix();
        scene.faceViewer(camera);
        const glm::dvec3 place = 2.0 * glm::normalize(glm::dvec3(eye.z, 0.0, -eye.x));
        EXPECT_TRUE(near(scene.worldMatrix(inner), lookAt(place, 2.0 * place - eye, camera[1]).matrix()));
    }
}

} // namespace
} // namespace gnomon
