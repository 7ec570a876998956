#pragma once

namespace gnomon {

/// Chooses how many cascades a window can afford. It looks at the time that frames take to make, not at
/// how often they are shown, so it sees spare time even under vsync.
class CascadeController {
public:
    /// Both in seconds.
    void report(double work, double period);
    /// 2 to 4: with one alone, near shadows would turn to mush.
    [[nodiscard]] int limit() const { return limit_; }

private:
    int limit_ = 4;
    int slowFrames_ = 0;
    int quickFrames_ = 0;
    int patience_ = 1; ///< Doubles each time that a rise has to be taken back.
    bool lastChangeRose_ = false;
};

} // namespace gnomon
