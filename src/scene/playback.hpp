#pragma once
#include "scene/roster.hpp"
#include "scene/slot_map.hpp"

#include <gnomon/animation.hpp>

namespace gnomon {

class SceneState;

/// A scene's animations, and the work of posing it.
class Playback {
public:
    /// The animation has been checked.
    AnimationId add(Animation animation);
    void remove(AnimationId id);
    /// Throws `UsageError` for a stale handle.
    [[nodiscard]] const Animation& animation(AnimationId id) const;
    void setPlaying(AnimationId id, bool playing);
    [[nodiscard]] const Roster<AnimationId>& order() const { return order_; }

    /// Allocates only on the first call after the animations have changed.
    void pose(SceneState& scene, double seconds);
    [[nodiscard]] double time() const { return time_; }
    /// Sets `time` and poses nothing.
    void setClock(double seconds) { time_ = seconds; }

private:
    struct Track {
        const Animation* animation;
        const Channel* channel;
        std::size_t width;
    };
    void listTracks();

    SlotMap<AnimationId, Animation> animations_;
    Roster<AnimationId> order_;
    std::vector<Track> tracks_; // The playing channels that no later one overrides.
    bool tracksListed_ = true;
    std::vector<double> value_; // Scratch, as wide as the widest track.
    double time_ = 0.0;
};

} // namespace gnomon
