#include "scene/tree.hpp"

#include "scene/facing.hpp"
#include "scene/valid.hpp"

#include <ranges>
#include <utility>

namespace gnomon {
namespace {

/// Both matrices are affine, which saves a quarter of the work.
glm::dmat4 affineProduct(const glm::dmat4& a, const glm::dmat4& b) {
    const auto turn = [&](const glm::dvec4& v) { return a[0] * v.x + a[1] * v.y + a[2] * v.z; };
    return {turn(b[0]), turn(b[1]), turn(b[2]), turn(b[3]) + a[3]};
}

/// Finite transforms can still multiply to more than a float holds. Such a node shrinks to nothing.
glm::dmat4 withinReach(const glm::dmat4& world) {
    const glm::dvec4 sum = glm::abs(world[0]) + glm::abs(world[1]) + glm::abs(world[2]) + glm::abs(world[3]);
    return sum.x + sum.y + sum.z < kHugeValue ? world : Transform{.scale = glm::dvec3(0.0)}.matrix();
}

NodeFlags inherit(const NodeFlags& own, const NodeFlags& above) {
    return {.visible = own.visible && above.visible,
            .castShadows = own.castShadows && above.castShadows,
            .receiveShadows = own.receiveShadows && above.receiveShadows,
            .mobility = own.mobility == Mobility::observed ? above.mobility : own.mobility};
}

} // namespace

Tree::Tree(ChangeRecord& record) : record_(record) {
    nodes_.insert();
}

NodeIndex Tree::add(NodeIndex parent) {
    const NodeIndex index = nodes_.insert().index;
    link(index, parent);
    return index;
}

void Tree::move(NodeIndex index, NodeIndex parent) {
    unlink(index);
    link(index, parent);
}

void Tree::remove(NodeIndex top, const std::function<void(NodeIndex)>& release) {
    for (NodeIndex index = top;;) {
        while (nodes_[index].firstChild != kNoNode) index = nodes_[index].firstChild;
        const NodeIndex parent = nodes_[index].parent;
        release(index);
        if (nodes_[index].extras) setGrouping(index, Group{});
        unlink(index);
        nodes_.erase(index);
        if (index == top) return;
        index = parent;
    }
}

bool Tree::isInBranch(NodeIndex index, NodeIndex top) const {
    // A node of the branch is fewer steps below its top than the branch has nodes.
    for (NodeIndex counted = top; counted != kNoNode && index != kNoNode; counted = following(counted, top, true)) {
        if (index == top) return true;
        index = nodes_[index].parent;
    }
    return false;
}

void Tree::link(NodeIndex index, NodeIndex parent) {
    Node& node = nodes_[index];
    Node& above = nodes_[parent];
    node.parent = parent;
    node.previous = std::exchange(above.lastChild, index);
    node.next = kNoNode;
    (node.previous == kNoNode ? above.firstChild : nodes_[node.previous].next) = index;
    if (above.showsOneChild()) chooseLater(parent);
    invalidate(index, kEverything);
    ++revision_;
}

void Tree::unlink(NodeIndex index) {
    const Node& node = nodes_[index];
    Node& above = nodes_[node.parent];
    (node.previous == kNoNode ? above.firstChild : nodes_[node.previous].next) = node.next;
    (node.next == kNoNode ? above.lastChild : nodes_[node.next].previous) = node.previous;
    if (above.showsOneChild()) {
        if (above.extras->shownChild == index) above.extras->shownChild = kNoNode;
        chooseLater(node.parent);
    }
    ++revision_;
}

void Tree::setGrouping(NodeIndex index, Grouping grouping) {
    Node& node = nodes_[index];
    NodeExtras& extras = node.makeExtras();
    if (extras.grouping.index() != grouping.index()) {
        extras.shownChild = kNoNode;
        extras.lodLevel = 0;
        lods_.setMember(handle(index), std::holds_alternative<Lod>(grouping));
        billboards_.setMember(handle(index), std::holds_alternative<Billboard>(grouping));
        invalidate(index, kMatrix | kFlags);
    } else if (std::holds_alternative<Billboard>(grouping)) {
        invalidate(index, kMatrix);
    }
    extras.grouping = std::move(grouping);
    if (node.showsOneChild()) chooseLater(index);
}

void Tree::setViewer(const std::optional<glm::dmat4>& worldFromCamera) {
    if (viewer_ != worldFromCamera) {
        viewer_ = worldFromCamera;
        for (const NodeId billboard : billboards_) invalidate(billboard.index, kMatrix);
    }
    for (const NodeId lod : lods_) {
        const Node& node = resolved(lod.index);
        const std::size_t level = viewer_ ? lodLevel(*node.groupingAs<Lod>(), node.world, (*viewer_)[3]) : 0;
        if (std::exchange(node.extras->lodLevel, level) != level) chooseLater(lod.index);
    }
}

// Finding the nth child takes n steps, so it is put off until many children have been added.
void Tree::chooseLater(NodeIndex index) {
    if (!std::exchange(nodes_[index].extras->awaitsChoice, true)) awaitingChoice_.push_back(index);
}

void Tree::chooseChildren() {
    for (const NodeIndex index : awaitingChoice_) {
        const Node& node = nodes_[index];
        if (!node.extras || !std::exchange(node.extras->awaitsChoice, false) || !node.showsOneChild()) continue;
        const NodeIndex now = chosenChild(node);
        const NodeIndex before = std::exchange(node.extras->shownChild, now);
        if (before == now) continue;
        if (before != kNoNode) invalidate(before, kFlags);
        if (now != kNoNode) invalidate(now, kFlags);
    }
    awaitingChoice_.clear();
}

NodeIndex Tree::chosenChild(const Node& node) const {
    const auto* chooser = node.groupingAs<Switch>();
    if (chooser != nullptr && chooser->choice < 0) return kNoNode;
    NodeIndex child = node.firstChild;
    for (std::size_t left = chooser != nullptr ? std::size_t(chooser->choice) : node.extras->lodLevel;
         left > 0 && child != kNoNode; --left) {
        child = nodes_[child].next;
    }
    // A Lod with too few levels keeps its last.
    return child == kNoNode && chooser == nullptr ? node.lastChild : child;
}

void Tree::invalidate(NodeIndex top, std::uint8_t what) {
    walk(top, [&](NodeIndex index) {
        std::uint8_t& stale = nodes_[index].stale;
        if ((stale & what) == what) return false;
        stale |= what;
        stale_.mark(index);
        return true;
    });
}

void Tree::resolveAll() {
    chooseChildren();
    stale_.drain([&](NodeIndex index, std::uint8_t) { resolvePath(index); });
}

void Tree::resolvePath(NodeIndex index) {
    for (; index != kNoNode && nodes_[index].stale != 0; index = nodes_[index].parent) path_.push_back(index);
    for (const NodeIndex step : std::views::reverse(path_)) {
        Node& node = nodes_[step];
        const std::uint8_t stale = std::exchange(node.stale, 0);
        if ((stale & kMatrix) != 0) resolveMatrix(step);
        if ((stale & kFlags) != 0) resolveFlags(step);
        if ((stale & kAncestry) != 0 && node.reported) record_.node(step, changed::kFlags);
    }
    path_.clear();
}

void Tree::resolveMatrix(NodeIndex index) {
    Node& node = nodes_[index];
    glm::dmat4 world = node.matrix ? *node.matrix : node.local.matrix();
    if (node.parent != kNoNode) world = affineProduct(nodes_[node.parent].world, world);
    if (const auto* billboard = node.groupingAs<Billboard>(); billboard != nullptr && viewer_) {
        world = world * glm::dmat4(billboardTurn(*billboard, world, *viewer_));
    }
    world = withinReach(world);
    if (world == node.world) return;

    node.world = world;
    if (node.reported) record_.node(index, changed::kPlace);
    if (!node.extras) return;
    // Posed vertices are in their node's space, so its own move changes them too.
    if (!node.extras->skin.joints.empty()) record_.node(index, changed::kPose);
    for (const NodeIndex skinned : node.extras->skinned) record_.node(skinned, changed::kPose);
    if (node.extras->atmosphere) record_.atmosphere();
}

void Tree::resolveFlags(NodeIndex index) {
    Node& node = nodes_[index];
    NodeFlags flags = node.flags;
    if (node.parent != kNoNode) {
        const Node& above = nodes_[node.parent];
        flags = inherit(flags, above.effective);
        if (above.showsOneChild() && above.extras->shownChild != index) flags.visible = false;
    }
    if (std::exchange(node.effective, flags) != flags && node.reported) record_.node(index, changed::kFlags);
}

} // namespace gnomon
