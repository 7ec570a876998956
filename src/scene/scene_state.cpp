#include "scene/scene_state.hpp"

#include "scene/axes.hpp"

#include <algorithm>
#include <gnomon/error.hpp>
#include <utility>

namespace gnomon {

void SceneState::throwStale(const char* what) {
    throw UsageError(std::string("the ") + what + " handle is null, or what it named has been removed");
}

const NodeExtras& SceneState::extras(NodeIndex index) const {
    const auto& own = tree[index].extras;
    return own ? *own : noExtras_;
}

SharedMaterial& SceneState::material(MaterialId id) {
    if (!materials.contains(id)) throwStale("material");
    return materials[id.index];
}

void SceneState::check(const Shape& shape) {
    if (!shape.mesh) throw UsageError("a shape needs a mesh");
    if (shape.material) material(shape.material);
}

bool SceneState::setTransform(NodeIndex index, const Transform& transform) {
    Node& edited = tree[index];
    if (edited.local == transform && !edited.matrix) return false;
    edited.local = transform;
    edited.matrix.reset();
    tree.invalidate(index, Tree::kMatrix);
    return true;
}

bool SceneState::setMatrix(NodeIndex index, const glm::dmat4& affine) {
    Node& edited = tree[index];
    if (affine == (edited.matrix ? *edited.matrix : edited.local.matrix())) return false;
    edited.local = decompose(affine);
    edited.matrix = std::make_unique<glm::dmat4>(affine);
    tree.invalidate(index, Tree::kMatrix);
    return true;
}

bool SceneState::setMorphWeights(NodeIndex index, std::vector<float> weights) {
    if (extras(index).morphWeights == weights) return false;
    tree[index].makeExtras().morphWeights = std::move(weights);
    record.node(index, changed::kPose);
    return true;
}

bool SceneState::setMaterial(std::uint32_t index, Material material) {
    if (materials[index].material == material) return false;
    materials[index].material = std::move(material);
    record.material(index);
    return true;
}

bool SceneState::setFlags(NodeIndex index, const NodeFlags& flags) {
    if (tree[index].flags == flags) return false;
    tree[index].flags = flags;
    tree.invalidate(index, Tree::kFlags);
    return true;
}

bool SceneState::setLight(NodeIndex index, Light light) {
    NodeExtras& parts = tree[index].makeExtras();
    parts.givenInnerCone = light.innerCone;
    light.innerCone = std::min(light.innerCone, light.outerCone);
    if (!parts.light) {
        parts.light = std::make_unique<Light>(light);
        lights.setMember(tree.handle(index), true);
    } else if (std::exchange(*parts.light, light) == light) {
        return false;
    }
    report(index, changed::kLight);
    return true;
}

void SceneState::setShapes(NodeIndex index, std::vector<Shape> shapes) {
    for (const Shape& shape : shapes) {
        if (shape.material) ++materials[shape.material.index].users;
    }
    for (const Shape& shape : std::exchange(tree[index].shapes, std::move(shapes))) releaseMaterial(shape.material);
    report(index, changed::kShapes);
}

void SceneState::setSkin(NodeIndex index, Skin skin) {
    Skin& own = tree[index].makeExtras().skin;
    for (const NodeId joint : own.joints) {
        if (tree.contains(joint)) tree[joint.index].extras->skinned.erase(index);
    }
    own = std::move(skin);
    for (const NodeId joint : own.joints) tree[joint.index].makeExtras().skinned.insert(index);
    record.node(index, changed::kPose);
}

void SceneState::report(NodeIndex index, std::uint8_t what) {
    record.node(index, std::exchange(tree[index].reported, true) ? what : changed::kAll);
}

void SceneState::release(NodeIndex index) {
    const Node& leaving = tree[index];
    const NodeId id = tree.handle(index);
    if (leaving.reported) record.removed(id);
    for (const Shape& shape : leaving.shapes) releaseMaterial(shape.material);
    if (!leaving.extras) return;

    setSkin(index, {});
    for (const NodeIndex skinned : leaving.extras->skinned) record.node(skinned, changed::kPose);
    if (atmospheres.first() == id) record.atmosphere();
    for (Roster<NodeId>* roster : {&lights, &cameras, &atmospheres}) roster->setMember(id, false);
    for (const MaterialId owned : leaving.extras->ownedMaterials) releaseMaterial(owned);
    for (const AnimationId owned : leaving.extras->ownedAnimations) playback.remove(owned);
}

void SceneState::releaseMaterial(MaterialId id) {
    if (id && --materials[id.index].users == 0) materials.erase(id.index);
}

} // namespace gnomon
