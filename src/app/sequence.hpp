#pragma once
#include "app/options.hpp"
#include "app/shot.hpp"

namespace gnomon::app {

/// Frame numbers, both included.
struct FrameRange {
    int first = 0;
    int last = 0;
    [[nodiscard]] int count() const { return last - first + 1; }
};

/// Which frames of an animation or a turntable to render. With no options, it is a single still.
class Sequence {
public:
    void declare(Options& options);

    [[nodiscard]] bool isTurntable() const { return turntable_ > 0; }
    /// True if `frames` depends on the scene.
    [[nodiscard]] bool followsDuration() const { return !range_ && plays() && (whole_ || turntable_ == 0); }
    /// `remaining` is the seconds of animation from frame 0 on. Throws `LimitError` for absurdly many.
    [[nodiscard]] FrameRange frames(double remaining) const;
    /// `start` is the time of frame 0.
    [[nodiscard]] Moment moment(int frame, double start) const;
    /// Moments spread over the whole animation and turn, whichever frames are wanted, so that runs over
    /// different ranges share one camera.
    [[nodiscard]] std::vector<Moment> overview(double start, double duration) const;

private:
    bool parseFrames(std::string_view text);
    /// True if time passes from frame to frame.
    [[nodiscard]] bool plays() const { return fps_ || whole_ || (range_ && turntable_ == 0); }
    [[nodiscard]] double fps() const { return fps_.value_or(30.0); }

    std::optional<FrameRange> range_;
    bool whole_ = false;
    std::optional<double> fps_;
    int turntable_ = 0;
};

} // namespace gnomon::app
