#pragma once
#include <gnomon/scene.hpp>

namespace gnomon::app {

/// Plays a scene's animations.
class Playhead {
public:
    /// `scene` must outlive it.
    Playhead(Scene& scene, bool playing) : scene_(&scene), playing_(playing) {}

    /// False too when nothing is left to move, so that the viewer can go idle.
    [[nodiscard]] bool playing() const { return playing_ && !finished(); }
    /// Plays or pauses. After the end, it starts again.
    void toggle();
    void advance(double seconds);
    /// Pauses at a time.
    void seek(double seconds);
    /// Seconds into the present lap of the longest animation.
    [[nodiscard]] double position() const;

private:
    [[nodiscard]] bool finished() const;

    Scene* scene_;
    bool playing_;
};

} // namespace gnomon::app
