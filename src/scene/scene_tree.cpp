// The members of `Scene` that concern the tree and each node's place in it.
#include "scene/scene_state.hpp"
#include "scene/survey.hpp"
#include "scene/valid.hpp"

#include <gnomon/error.hpp>

namespace gnomon {
namespace {

/// Throws if the grouping has a number that is not finite.
void checkGrouping(const Grouping& grouping) {
    if (const auto* lod = std::get_if<Lod>(&grouping)) requireFinite("a LOD", lod->ranges, lod->center);
    if (const auto* billboard = std::get_if<Billboard>(&grouping)) requireFinite("a billboard", billboard->axis);
}

} // namespace

Scene::Scene() : state_(std::make_unique<SceneState>()) {}
Scene::~Scene() = default;
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;

NodeId Scene::root() const {
    return state_->tree.handle(kRootNode);
}

NodeId Scene::addNode(const Transform& transform, NodeId parent, std::string name) {
    const Transform local = validated(transform);
    const NodeIndex index = state_->tree.add(state_->indexOrRoot(parent));
    state_->tree[index].local = local;
    state_->tree[index].name = std::move(name);
    state_->record.edited();
    return state_->tree.handle(index);
}

NodeId Scene::add(Shape shape, const Transform& transform, NodeId parent) {
    state_->check(shape);
    std::vector<Shape> one;
    one.push_back(std::move(shape));
    const NodeId node = addNode(transform, parent);
    state_->setShapes(node.index, std::move(one));
    return node;
}

NodeId Scene::add(const Light& light, const Transform& transform, NodeId parent) {
    const Light checked = validated(light);
    const NodeId node = addNode(transform, parent);
    state_->setLight(node.index, checked);
    return node;
}

NodeId Scene::add(const Camera& camera, const Transform& transform, NodeId parent) {
    const Camera checked = validated(camera);
    const NodeId node = addNode(transform, parent);
    setCamera(node, checked);
    return node;
}

void Scene::remove(NodeId node) {
    if (state_->indexOf(node) == kRootNode) throw UsageError("the root cannot be removed");
    state_->tree.remove(node.index, [this](NodeIndex index) { state_->release(index); });
    state_->record.edited();
}

void Scene::reparent(NodeId node, NodeId parent) {
    Tree& tree = state_->tree;
    const NodeIndex top = state_->indexOf(node);
    const NodeIndex above = state_->indexOrRoot(parent);
    if (tree.isInBranch(above, top)) throw UsageError("a node cannot be put below itself");
    if (tree[above].lastChild == top) return;
    tree.move(top, above);
    state_->record.edited();
}

bool Scene::contains(NodeId node) const {
    return state_->tree.contains(node);
}

std::size_t Scene::nodeCount() const {
    return state_->tree.size();
}

NodeId Scene::parent(NodeId node) const {
    const NodeIndex above = state_->node(node).parent;
    return above == kNoNode ? NodeId{} : state_->tree.handle(above);
}

std::vector<NodeId> Scene::children(NodeId node) const {
    std::vector<NodeId> found;
    for (NodeIndex child = state_->node(node).firstChild; child != kNoNode; child = state_->tree[child].next) {
        found.push_back(state_->tree.handle(child));
    }
    return found;
}

void Scene::traverse(const std::function<void(NodeId)>& visit, NodeId from) const {
    const Tree& tree = state_->tree;
    tree.walk(state_->indexOrRoot(from), [&, revision = tree.revision()](NodeIndex index) {
        visit(tree.handle(index));
        if (tree.revision() != revision) throw UsageError("a node was added, removed or reparented in a traversal");
        return true;
    });
}

NodeId Scene::find(std::string_view name) const {
    NodeId found;
    state_->tree.walk(kRootNode, [&](NodeIndex index) {
        if (!found && state_->tree[index].name == name) found = state_->tree.handle(index);
        return !found;
    });
    return found;
}

const std::string& Scene::name(NodeId node) const {
    return state_->node(node).name;
}

void Scene::setName(NodeId node, std::string name) {
    state_->node(node).name = std::move(name);
}

const Transform& Scene::transform(NodeId node) const {
    return state_->node(node).local;
}

void Scene::setTransform(NodeId node, const Transform& transform) {
    if (state_->setTransform(state_->indexOf(node), validated(transform))) state_->record.edited();
}

void Scene::setMatrix(NodeId node, const glm::dmat4& parentFromNode) {
    requireFinite("a matrix", parentFromNode);
    if (state_->setMatrix(state_->indexOf(node), glm::dmat4(glm::dmat4x3(parentFromNode)))) state_->record.edited();
}

const glm::dmat4& Scene::worldMatrix(NodeId node) const {
    return state_->tree.resolved(state_->indexOf(node)).world;
}

Bounds Scene::bounds(NodeId node) const {
    Bounds all;
    forEachVisibleShape(*this, node, [&](const PlacedShape& shape) { all.add(shape.bounds); });
    return all;
}

const NodeFlags& Scene::flags(NodeId node) const {
    return state_->node(node).flags;
}

void Scene::setFlags(NodeId node, const NodeFlags& flags) {
    if (state_->setFlags(state_->indexOf(node), flags)) state_->record.edited();
}

NodeFlags Scene::effectiveFlags(NodeId node) const {
    return state_->tree.resolved(state_->indexOf(node)).effective;
}

const Grouping& Scene::grouping(NodeId node) const {
    return state_->extras(node).grouping;
}

void Scene::setGrouping(NodeId node, Grouping grouping) {
    if (state_->extras(node).grouping == grouping) return;
    checkGrouping(grouping);
    state_->tree.setGrouping(node.index, std::move(grouping));
    state_->record.edited();
}

void Scene::faceViewer(const glm::dmat4& worldFromCamera) {
    requireFinite("a camera's pose", worldFromCamera);
    state_->tree.setViewer(worldFromCamera);
}

} // namespace gnomon
