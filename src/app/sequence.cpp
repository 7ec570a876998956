#include "app/sequence.hpp"

#include <algorithm>
#include <cmath>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

constexpr int kMostFrames = 10'000'000;
/// A file may claim any duration. Beyond this, the user has to ask for the frames by number.
constexpr int kMostFramesFromAFile = 100'000;

} // namespace

void Sequence::declare(Options& options) {
    options.add({"--frames", "N|A:B|all", "The first N frames, frames A to B inclusive, or the whole animation.",
                 [this](std::string_view text) { return parseFrames(text); }, "a count, a range such as 0:59, or all"});
    options.number("--fps", "RATE", fps_, {0.001, 1e6},
                   "Frame i is at --time + i / RATE seconds. Default: 30. Alone, it means --frames all.");
    options.count("--turntable", turntable_, 1, kMostFrames,
                  "Goes once around the scene in N frames. Time stands still without --fps.");
}

bool Sequence::parseFrames(std::string_view text) {
    range_.reset();
    whole_ = text == "all";
    if (whole_) return true;
    const std::vector<int> numbers = parseCounts(text, ":-");
    const bool isRange = text.find_first_of(":-") != std::string_view::npos;
    if (numbers.size() != (isRange ? 2 : 1) || text.starts_with('-')) return false;
    range_ = isRange ? FrameRange{numbers[0], numbers[1]} : FrameRange{0, numbers[0] - 1};
    return range_->first <= range_->last && range_->last < kMostFrames;
}

FrameRange Sequence::frames(double remaining) const {
    if (range_) return *range_;
    if (!followsDuration()) return {0, std::max(turntable_, 1) - 1};
    // Key times are floats, so a length of 30.00001 frames is 30.
    const double count = std::max(std::ceil(remaining * fps() - 1e-3), 1.0);
    if (count > kMostFramesFromAFile) {
        throw LimitError(
            fmt::format("the animation is past the limit of {} frames; give --frames a range", kMostFramesFromAFile));
    }
    return {0, static_cast<int>(count) - 1};
}

Moment Sequence::moment(int frame, double start) const {
    return {.time = plays() ? start + frame / fps() : start, .turn = isTurntable() ? 360.0 * frame / turntable_ : 0.0};
}

std::vector<Moment> Sequence::overview(double start, double duration) const {
    constexpr int kSteps = 24;
    const bool animated = plays() && duration > 0.0;
    std::vector<Moment> moments;
    for (int step = 0; step <= kSteps && (animated || isTurntable()); ++step) {
        const double share = std::min(double(step) / kSteps, 0.9999); // At 1, a loop is back at its start.
        moments.push_back({.time = animated ? share * duration : start, .turn = isTurntable() ? 360.0 * share : 0.0});
    }
    return moments;
}

} // namespace gnomon::app
