// The members of `Scene` that concern what nodes carry: shapes, skins, lights, cameras and materials.
#include "scene/axes.hpp"
#include "scene/scene_state.hpp"
#include "scene/valid.hpp"

#include <algorithm>
#include <gnomon/error.hpp>

namespace gnomon {

std::span<const Shape> Scene::shapes(NodeId node) const {
    return state_->node(node).shapes;
}

void Scene::setShapes(NodeId node, std::vector<Shape> shapes) {
    if (state_->node(node).shapes == shapes) return;
    for (const Shape& shape : shapes) state_->check(shape);
    state_->setShapes(node.index, std::move(shapes));
    state_->record.edited();
}

const Skin* Scene::skin(NodeId node) const {
    const Skin& own = state_->extras(node).skin;
    return own.joints.empty() ? nullptr : &own;
}

void Scene::setSkin(NodeId node, Skin skin) {
    if (state_->extras(node).skin == skin) return;
    if (skin.inverseBind.size() != skin.joints.size()) {
        throw UsageError("a skin needs one inverse bind matrix for each joint");
    }
    requireFinite("a skin", skin.inverseBind);
    if (!std::ranges::all_of(skin.joints, [this](NodeId joint) { return contains(joint); })) {
        SceneState::throwStale("joint");
    }
    state_->setSkin(node.index, std::move(skin));
    state_->record.edited();
}

std::span<const float> Scene::morphWeights(NodeId node) const {
    return state_->extras(node).morphWeights;
}

void Scene::setMorphWeights(NodeId node, std::vector<float> weights) {
    requireFinite("a list of morph weights", weights);
    if (state_->setMorphWeights(state_->indexOf(node), std::move(weights))) state_->record.edited();
}

const Light* Scene::light(NodeId node) const {
    return state_->extras(node).light.get();
}

void Scene::setLight(NodeId node, const std::optional<Light>& light) {
    if (light) {
        if (state_->setLight(state_->indexOf(node), validated(*light))) state_->record.edited();
    } else if (state_->extras(node).light) {
        state_->node(node).extras->light.reset();
        state_->lights.setMember(node, false);
        state_->report(node.index, changed::kLight);
        state_->record.edited();
    }
}

std::vector<NodeId> Scene::lights() const {
    return state_->lights.list();
}

const Camera* Scene::camera(NodeId node) const {
    return state_->extras(node).camera.get();
}

void Scene::setCamera(NodeId node, const std::optional<Camera>& camera) {
    const Camera* before = this->camera(node);
    auto now = camera ? std::make_unique<Camera>(validated(*camera)) : nullptr;
    if (before != nullptr && now ? *before == *now : before == now.get()) return;
    state_->node(node).makeExtras().camera = std::move(now);
    state_->cameras.setMember(node, camera.has_value());
    state_->record.edited();
}

std::vector<NodeId> Scene::cameras() const {
    return state_->cameras.list();
}

View Scene::view(NodeId node) const {
    const Camera* lens = camera(node);
    if (lens == nullptr) throw UsageError("the node has no camera");
    const glm::dmat4& world = worldMatrix(node);
    View seen{.pose = glm::dmat4(rigidAxes(glm::dmat3(world))), .camera = *lens};
    seen.pose[3] = world[3];
    if (lens->far <= lens->near) seen.camera.far = 0.0;
    return seen;
}

void Scene::setAtmosphere(NodeId node, Atmosphere atmosphere) {
    const Atmosphere* before = state_->extras(node).atmosphere.get();
    auto now = std::make_unique<Atmosphere>(validated(std::move(atmosphere)));
    if (before != nullptr && *before == *now) return;
    state_->node(node).makeExtras().atmosphere = std::move(now);
    state_->atmospheres.setMember(node, true);
    if (atmosphereNode() == node) state_->record.atmosphere();
    state_->record.edited();
}

NodeId Scene::atmosphereNode() const {
    return state_->atmospheres.first();
}

const Atmosphere* Scene::atmosphere() const {
    const NodeId node = atmosphereNode();
    return node ? state_->extras(node).atmosphere.get() : nullptr;
}

MaterialId Scene::addMaterial(Material material, NodeId owner) {
    const NodeIndex holder = state_->indexOrRoot(owner);
    SharedMaterial shared{.material = validated(std::move(material)), .users = 1};
    const MaterialId id = state_->materials.insert();
    state_->materials[id.index] = std::move(shared);
    state_->tree[holder].makeExtras().ownedMaterials.push_back(id);
    return id;
}

const Material& Scene::material(MaterialId id) const {
    return id ? state_->material(id).material : state_->defaultMaterial;
}

void Scene::setMaterial(MaterialId id, Material material) {
    if (!state_->materials.contains(id)) SceneState::throwStale("material");
    if (state_->setMaterial(id.index, validated(std::move(material)))) state_->record.edited();
}

std::vector<MaterialId> Scene::materials() const {
    std::vector<MaterialId> living;
    for (std::uint32_t index = 0; index < state_->materials.slots(); ++index) {
        if (state_->materials.inUse(index)) living.push_back(state_->materials.handle(index));
    }
    return living;
}

} // namespace gnomon
