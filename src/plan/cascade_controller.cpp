#include "plan/cascade_controller.hpp"

#include <algorithm>

namespace gnomon {

void CascadeController::report(double work, double period) {
    constexpr double kSlow = 1.1;
    constexpr double kQuick = 0.6;
    constexpr int kFramesToDrop = 30;
    constexpr int kFramesToRise = 120;
    constexpr int kMostPatience = 64;
    slowFrames_ = work > kSlow * period ? std::min(slowFrames_ + 1, kFramesToDrop) : 0;
    quickFrames_ = work < kQuick * period ? std::min(quickFrames_ + 1, kFramesToRise * patience_) : 0;

    if (slowFrames_ == kFramesToDrop && limit_ > 2) {
        if (lastChangeRose_) patience_ = std::min(2 * patience_, kMostPatience);
        --limit_;
        lastChangeRose_ = false;
        slowFrames_ = 0;
    } else if (quickFrames_ == kFramesToRise * patience_ && limit_ < 4) {
        ++limit_;
        lastChangeRose_ = true;
        quickFrames_ = 0;
    }
}

} // namespace gnomon
