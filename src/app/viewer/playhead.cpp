#include "app/viewer/playhead.hpp"

#include <algorithm>

namespace gnomon::app {

void Playhead::toggle() {
    playing_ = !playing();
    if (playing_ && finished()) scene_->setTime(0.0);
}

void Playhead::advance(double seconds) {
    if (playing()) scene_->setTime(scene_->time() + seconds);
}

void Playhead::seek(double seconds) {
    playing_ = false;
    scene_->setTime(seconds);
}

double Playhead::position() const {
    const double duration = scene_->duration();
    const double time = std::max(scene_->time(), 0.0);
    return finished() || time <= duration || duration == 0.0 ? std::min(time, duration) : std::fmod(time, duration);
}

bool Playhead::finished() const {
    return std::ranges::none_of(scene_->animations(), [&](AnimationId id) {
        const Animation& animation = scene_->animation(id);
        const bool ahead = animation.loop || scene_->time() < animation.start + animation.duration;
        return animation.playing && animation.duration > 0.0 && ahead;
    });
}

} // namespace gnomon::app
