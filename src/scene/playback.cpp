#include "scene/playback.hpp"

#include "scene/keyframes.hpp"
#include "scene/scene_state.hpp"
#include "scene/valid.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace gnomon {
namespace {

using Sampled = std::span<const double>;

/// Two channels with the same key write the same numbers.
auto targetKey(const Channel& channel) {
    const bool material = drivesMaterial(channel);
    return std::tuple(material ? NodeId{} : channel.node, material ? channel.material : MaterialId{}, channel.property,
                      channel.property == Property::textureTransform ? channel.texture : TextureSlot::baseColor,
                      valueWidth(channel));
}

bool driveTextureTransform(Material& material, TextureSlot slot, Sampled value) {
    const auto texture = material.textures.find(slot);
    if (texture == material.textures.end()) return false;
    bool differs = false;
    for (int column = 0; column < 3; ++column) {
        const Field<float> field{{&texture->second.transform[column].x, 2}, -kHugeValue};
        differs |= field.assign(value.subspan(std::size_t(column) * 2, 2));
    }
    return differs;
}

void driveMaterial(SceneState& scene, const Channel& channel, Sampled value) {
    Material& material = scene.materials[channel.material.index].material;
    if (channel.property == Property::textureTransform ? driveTextureTransform(material, channel.texture, value)
                                                       : fieldOf(material, channel.property).assign(value)) {
        scene.record.material(channel.material.index);
    }
}

void driveTransform(SceneState& scene, NodeIndex index, Property property, Sampled value) {
    Transform local = scene.tree[index].local;
    if (property == Property::rotation) {
        local.rotation = unitRotation({value[3], value[0], value[1], value[2]});
    } else {
        (property == Property::scale ? local.scale : local.translation) = {value[0], value[1], value[2]};
    }
    scene.setTransform(index, local);
}

void driveMorphWeights(SceneState& scene, NodeIndex index, Sampled value) {
    std::vector<float>& weights = scene.tree[index].makeExtras().morphWeights;
    if (weights.size() < value.size()) weights.resize(value.size());
    if (Field<float>{weights, -kHugeValue}.assign(value)) scene.record.node(index, changed::kPose);
}

void driveLightOrCamera(SceneState& scene, NodeIndex index, Property property, Sampled value) {
    const NodeExtras* extras = scene.tree[index].extras.get();
    if (extras == nullptr) return;
    if (property >= Property::cameraYfov) {
        if (extras->camera) std::ignore = fieldOf(*extras->camera, property).assign(value);
    } else if (std::optional<Light> light = extras->givenLight()) {
        const Field<float> field = fieldOf(*light, property);
        if (!field.numbers.empty() && field.assign(value)) scene.setLight(index, *light);
    }
}

void driveNode(SceneState& scene, NodeIndex index, Property property, Sampled value) {
    if (property <= Property::scale) {
        driveTransform(scene, index, property, value);
    } else if (property == Property::morphWeights) {
        driveMorphWeights(scene, index, value);
    } else if (property == Property::visible) {
        NodeFlags flags = scene.tree[index].flags;
        flags.visible = value[0] != 0.0;
        scene.setFlags(index, flags);
    } else {
        driveLightOrCamera(scene, index, property, value);
    }
}

} // namespace

AnimationId Playback::add(Animation animation) {
    const AnimationId id = animations_.insert();
    animations_[id.index] = std::move(animation);
    order_.setMember(id, true);
    tracksListed_ = false;
    return id;
}

void Playback::remove(AnimationId id) {
    order_.setMember(id, false);
    animations_.erase(id.index);
    tracksListed_ = false;
}

const Animation& Playback::animation(AnimationId id) const {
    if (!animations_.contains(id)) SceneState::throwStale("animation");
    return animations_[id.index];
}

void Playback::setPlaying(AnimationId id, bool playing) {
    animations_[id.index].playing = playing;
    tracksListed_ = false;
}

// An overridden channel is left out: writing its value and then the winner's would count as a change.
void Playback::listTracks() {
    tracks_.clear();
    std::set<decltype(targetKey({}))> taken;
    for (const AnimationId id : std::views::reverse(order_)) {
        const Animation& each = animations_[id.index];
        if (!each.playing) continue;
        for (const Channel& channel : std::views::reverse(each.channels)) {
            if (!taken.insert(targetKey(channel)).second) continue;
            tracks_.push_back({&each, &channel, valueWidth(channel)});
            value_.resize(std::max(value_.size(), tracks_.back().width));
        }
    }
    std::ranges::reverse(tracks_);
    tracksListed_ = true;
}

void Playback::pose(SceneState& scene, double seconds) {
    if (!tracksListed_) listTracks();
    time_ = seconds;
    const Animation* clocked = nullptr;
    double local = 0.0;
    for (const auto& [owner, channel, width] : tracks_) {
        const bool material = drivesMaterial(*channel);
        if (material ? !scene.materials.contains(channel->material) : !scene.tree.contains(channel->node)) continue;
        if (owner != clocked) local = channelTime(*owner, seconds);
        clocked = owner;

        const std::span<double> value(value_.data(), width);
        sampleChannel(*channel, local, value);
        if (material) {
            driveMaterial(scene, *channel, value);
        } else {
            driveNode(scene, channel->node.index, channel->property, value);
        }
    }
}

} // namespace gnomon
