// The members of `Scene` that concern animation.
#include "scene/keyframes.hpp"
#include "scene/scene_state.hpp"
#include "scene/valid.hpp"

#include <algorithm>

namespace gnomon {

AnimationId Scene::addAnimation(Animation animation, NodeId owner) {
    const NodeIndex holder = state_->indexOrRoot(owner);
    requireFinite("an animation", animation.duration, animation.start);
    double lastKey = 0.0;
    for (const Channel& channel : animation.channels) {
        checkKeys(channel);
        if (drivesMaterial(channel) ? !state_->materials.contains(channel.material) : !contains(channel.node)) {
            SceneState::throwStale("channel's target");
        }
        lastKey = std::max(lastKey, double(channel.times.back()));
    }
    if (animation.duration <= 0.0) animation.duration = lastKey;

    const AnimationId id = state_->playback.add(std::move(animation));
    state_->tree[holder].makeExtras().ownedAnimations.push_back(id);
    state_->record.edited();
    return id;
}

const Animation& Scene::animation(AnimationId id) const {
    return state_->playback.animation(id);
}

void Scene::setPlaying(AnimationId id, bool playing) {
    if (animation(id).playing == playing) return;
    state_->playback.setPlaying(id, playing);
    state_->record.edited();
}

std::vector<AnimationId> Scene::animations() const {
    return state_->playback.order().list();
}

void Scene::setTime(double seconds) {
    requireFinite("the time", seconds);
    state_->playback.pose(*state_, seconds);
}

double Scene::time() const {
    return state_->playback.time();
}

double Scene::duration() const {
    double longest = 0.0;
    for (const AnimationId id : state_->playback.order()) {
        if (animation(id).playing) longest = std::max(longest, animation(id).duration);
    }
    return longest;
}

} // namespace gnomon
