#include "scene/saved_pose.hpp"

#include "scene/keyframes.hpp"

namespace gnomon {

SavedPose::SavedPose(Scene& scene) : scene_(SceneState::of(scene)), time_(scene.time()) {
    std::set<NodeIndex> driven;
    for (const AnimationId id : scene_.playback.order()) {
        if (!scene.animation(id).playing) continue;
        for (const Channel& channel : scene.animation(id).channels) {
            if (!drivesMaterial(channel)) {
                if (scene.contains(channel.node)) driven.insert(channel.node.index);
            } else if (scene_.materials.contains(channel.material)) {
                materials_.try_emplace(channel.material.index, scene.material(channel.material));
            }
        }
    }
    for (const NodeIndex index : driven) save(index);
}

SavedPose::~SavedPose() {
    scene_.playback.setClock(time_);
    for (SavedNode& saved : nodes_) restore(saved);
    for (auto& [index, material] : materials_) scene_.setMaterial(index, std::move(material));
}

void SavedPose::save(NodeIndex index) {
    const Node& node = scene_.tree[index];
    const NodeExtras& extras = scene_.extras(index);
    const auto copy = [](const auto& pointer) { return pointer ? std::optional(*pointer) : std::nullopt; };
    nodes_.push_back({index, node.local, copy(node.matrix), node.flags, extras.morphWeights, extras.givenLight(),
                      copy(extras.camera)});
}

void SavedPose::restore(SavedNode& saved) {
    if (saved.matrix) {
        scene_.setMatrix(saved.index, *saved.matrix);
    } else {
        scene_.setTransform(saved.index, saved.local);
    }
    scene_.setFlags(saved.index, saved.flags);
    scene_.setMorphWeights(saved.index, std::move(saved.morphWeights));
    if (saved.light) scene_.setLight(saved.index, *saved.light);
    if (saved.camera) *scene_.tree[saved.index].extras->camera = *saved.camera;
}

} // namespace gnomon
