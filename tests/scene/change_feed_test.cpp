#include "scene/change_feed.hpp"
#include "support/maths.hpp"

#include <algorithm>
#include <map>

namespace gnomon {
namespace {

using Changed = std::map<NodeId, int>;

Changed changedNodes(ChangeFeed& feed, const Scene& scene) {
    Changed nodes;
    for (const auto& [node, what] : feed.read(scene).nodes) EXPECT_TRUE(nodes.emplace(node, what).second);
    return nodes;
}

/// All that a renderer knows of a node.
struct Seen {
    glm::dmat4 world{1.0};
    NodeFlags flags;
    std::vector<Shape> shapes;
    std::optional<Light> light;
    bool operator==(const Seen&) const = default;
};

Seen look(const Scene& scene, NodeId node) {
    return {scene.worldMatrix(node),
            scene.effectiveFlags(node),
            {scene.shapes(node).begin(), scene.shapes(node).end()},
            scene.light(node) != nullptr ? std::optional(*scene.light(node)) : std::nullopt};
}

/// A copy of the scene that takes only what the feed says has changed.
struct Mirror {
    ChangeFeed feed;
    std::map<NodeId, Seen> nodes;

    void update(const Scene& scene) {
        const Changes changes = feed.read(scene);
        for (const NodeId gone : changes.removed) nodes.erase(gone);
        for (const auto& [node, what] : changes.nodes) {
            const Seen now = look(scene, node);
            if ((what & changed::kPlace) != 0) nodes[node].world = now.world;
            if ((what & changed::kFlags) != 0) nodes[node].flags = now.flags;
            if ((what & changed::kShapes) != 0) nodes[node].shapes = now.shapes;
            if ((what & changed::kLight) != 0) nodes[node].light = now.light;
        }
    }

    void expectSame(const Scene& scene) const {
        for (const auto& [node, seen] : nodes) ASSERT_TRUE(scene.contains(node) && seen == look(scene, node));
        scene.traverse([&](NodeId node) {
            EXPECT_TRUE(nodes.contains(node) || (scene.shapes(node).empty() && scene.light(node) == nullptr));
        });
    }
};

/// Works a node out from scratch, by climbing to the root.
void expectInherited(const Scene& scene, NodeId node) {
    glm::dmat4 world(1.0);
    NodeFlags flags;
    for (NodeId step = node; step; step = scene.parent(step)) {
        world = scene.transform(step).matrix() * world;
        const NodeFlags& own = scene.flags(step);
        flags.visible &= own.visible;
        flags.castShadows &= own.castShadows;
        if (flags.mobility == Mobility::observed) flags.mobility = own.mobility;
        const NodeId parent = scene.parent(step);
        if (const auto* chooser = parent ? std::get_if<Switch>(&scene.grouping(parent)) : nullptr) {
            const auto siblings = scene.children(parent);
            flags.visible &= std::ranges::find(siblings, step) - siblings.begin() == chooser->choice;
        }
    }
    EXPECT_TRUE(near(scene.worldMatrix(node), world));
    EXPECT_EQ(scene.effectiveFlags(node), flags);
}

void reparentUnlessCyclic(Scene& scene, NodeId node, NodeId parent) {
    NodeId ancestor = parent;
    while (ancestor && ancestor != node) ancestor = scene.parent(ancestor);
    if (ancestor) {
        EXPECT_THROW(scene.reparent(node, parent), UsageError);
    } else {
        scene.reparent(node, parent);
    }
}

void editAtRandom(Scene& scene, Dice& dice, const Mesh& mesh) {
    std::vector<NodeId> all;
    scene.traverse([&](NodeId each) { all.push_back(each); });
    const NodeId node = all[std::size_t(dice.below(all.size()))];
    const NodeId other = all[std::size_t(dice.below(all.size()))];
    switch (dice.below(11)) {
    case 0: scene.addNode(dice.transform(), node); break;
    case 1:
    case 2: scene.add(Shape{mesh}, dice.transform(), node); break;
    case 3:
        if (node != scene.root()) scene.remove(node);
        break;
    case 4: reparentUnlessCyclic(scene, node, other); break;
    case 5: scene.setTransform(node, dice.transform()); break;
    case 6: scene.setFlags(node, {dice.below(6) != 0, dice.below(4) != 0, true, Mobility(dice.below(3))}); break;
    case 7: scene.setGrouping(node, dice.below(2) == 0 ? Grouping(Switch{dice.below(4) - 1}) : Group{}); break;
    case 8: scene.setShapes(node, std::vector(std::size_t(dice.below(3)), Shape{mesh})); break;
    case 9:
        scene.setLight(node, dice.below(2) == 0 ? std::optional(Light{.range = float(dice.below(3))}) : std::nullopt);
        break;
    default: expectInherited(scene, node);
    }
}

TEST(ChangeFeed, ReadersKeepUpWithAnySequenceOfEdits) {
    const Mesh mesh = boxMesh();
    for (unsigned seed = 0; seed < 12 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Scene scene;
        std::array<Mirror, 2> mirrors;
        for (int step = 0; step < 600; ++step) {
            editAtRandom(scene, dice, mesh);
            if (dice.below(4) != 0) continue;
            Mirror& mirror = mirrors[dice.below(10) == 0 ? 0 : 1];
            mirror.update(scene);
            mirror.expectSame(scene);
        }
        scene.traverse([&](NodeId node) { expectInherited(scene, node); });
    }
}

TEST(ChangeFeed, SettingWhatIsThereIsNoChange) {
    Scene scene;
    const MaterialId paint = scene.addMaterial({});
    const Shape shape{boxMesh(), paint};
    const NodeId node = scene.add(shape, Dice(3).transform());
    scene.setLight(node, Light{});
    scene.setCamera(node, Camera{});
    ChangeFeed feed;
    feed.read(scene);

    scene.setTransform(node, scene.transform(node));
    scene.setMatrix(node, scene.transform(node).matrix());
    scene.setFlags(node, {});
    scene.setGrouping(node, Group{});
    scene.setShapes(node, {shape});
    scene.setLight(node, Light{});
    scene.setCamera(node, Camera{});
    scene.setSkin(node, {});
    scene.setMorphWeights(node, {});
    scene.setMaterial(paint, {});
    const Changes changes = feed.read(scene);
    EXPECT_TRUE(changes.nodes.empty() && changes.materials.empty());
    EXPECT_FALSE(changes.edited || changes.restart || changes.atmosphere);
}

TEST(ChangeFeed, AnEditReportsTheSameInASmallSceneAndALargeOne) {
    const Shape shape{boxMesh()};
    for (const int count : {1'000, 100'000}) {
        Scene scene;
        const NodeId group = scene.addNode();
        const NodeId child = scene.add(shape, {}, group);
        NodeId last;
        for (int i = 0; i < count; ++i) last = scene.add(shape);
        ChangeFeed feed;
        EXPECT_EQ(feed.read(scene).nodes.size(), std::size_t(count) + 1);

        scene.setTransform(group, at(1, 0, 0));
        scene.setFlags(last, {.visible = false});
        EXPECT_EQ(changedNodes(feed, scene), (Changed{{child, changed::kPlace}, {last, changed::kFlags}}));
        scene.reparent(last, scene.addNode());
        EXPECT_EQ(changedNodes(feed, scene), (Changed{{last, changed::kFlags}}));
    }
}

TEST(ChangeFeed, AnUnreadFeedDoesNotGrowWithTheEdits) {
    Scene scene;
    NodeId node = scene.add(Light{});
    const NodeId first = node;
    ChangeFeed feed;
    feed.read(scene);
    for (int i = 0; i < 1000; ++i) {
        scene.remove(node);
        node = scene.add(Light{});
    }
    const Changes changes = feed.read(scene);
    EXPECT_EQ(changes.removed, std::vector{first});
    ASSERT_EQ(changes.nodes.size(), 1U);
    EXPECT_EQ(changes.nodes[0].node, node);
}

TEST(ChangeFeed, RestartsForAnotherSceneButNotForAMovedOne) {
    std::optional<Scene> scene(std::in_place);
    ChangeFeed feed;
    EXPECT_TRUE(feed.read(*scene).restart);
    EXPECT_FALSE(feed.read(*scene).restart);
    scene.emplace();
    EXPECT_TRUE(feed.read(*scene).restart);

    const Scene moved = std::move(*scene);
    EXPECT_FALSE(feed.read(moved).restart);
    scene = Scene();
    EXPECT_TRUE(feed.read(*scene).restart);
    EXPECT_TRUE(feed.read(moved).restart);
}

TEST(ChangeFeed, AJointPosesTheNodesThatItBends) {
    Scene scene;
    const NodeId hip = scene.addNode();
    const NodeId knee = scene.addNode({}, hip);
    const NodeId body = scene.add(Shape{boxMesh()});
    scene.setSkin(body, {{knee}, {glm::mat4(1.0f)}});
    ChangeFeed feed;
    feed.read(scene);

    scene.setTransform(hip, at(0, 1, 0));
    EXPECT_EQ(changedNodes(feed, scene), (Changed{{body, changed::kPose}}));
    scene.remove(knee);
    EXPECT_EQ(changedNodes(feed, scene), (Changed{{body, changed::kPose}}));
    scene.setTransform(scene.addNode(), at(0, 2, 0));
    EXPECT_TRUE(changedNodes(feed, scene).empty());
}

TEST(ChangeFeed, AStillViewerChangesNothing) {
    Scene scene;
    const NodeId board = scene.add(Shape{boxMesh()});
    scene.setGrouping(board, Billboard{});
    ChangeFeed feed;
    feed.read(scene);
    scene.faceViewer(at(5, 0, 0).matrix());
    const Changes turned = feed.read(scene);
    EXPECT_EQ(turned.nodes.size(), 1U);
    EXPECT_FALSE(turned.edited);
    scene.faceViewer(at(5, 0, 0).matrix());
    EXPECT_TRUE(feed.read(scene).nodes.empty());
}

TEST(ChangeFeed, FollowsTheFirstAtmosphere) {
    Scene scene;
    const NodeId first = scene.addNode();
    const NodeId second = scene.addNode();
    scene.setAtmosphere(first, {.headlight = false});
    ChangeFeed feed;
    feed.read(scene);
    scene.setAtmosphere(second, {});
    EXPECT_FALSE(feed.read(scene).atmosphere);
    scene.setTransform(first, at(1, 0, 0));
    EXPECT_TRUE(feed.read(scene).atmosphere);
    scene.remove(first);
    EXPECT_TRUE(feed.read(scene).atmosphere);
    EXPECT_TRUE(scene.atmosphere()->headlight);
}

} // namespace
} // namespace gnomon
