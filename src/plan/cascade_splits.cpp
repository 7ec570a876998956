#include "plan/cascade_splits.hpp"

#include "shared/layout.h"

#include <algorithm>
#include <bit>

namespace gnomon {
namespace {

// Shadows reach this many times as far as most of the picture does, so a horizon cannot take the texels.
constexpr double kMostOfPicture = 0.95;
constexpr double kBeyondMost = 4.0;
// An empty stretch this long, as a ratio, gets no cascade.
constexpr double kGapRatio = 4.0;
// The ratio of distances that one cascade serves, when the count is chosen.
constexpr double kStillRatio = 1.35;
constexpr double kRealTimeRatio = 2.0;
constexpr double kSplitHysteresis = 1.5;
constexpr double kRoomToTurn = 2.5;
constexpr double kRoomToMove = 1.2;

/// How many tiles begin or end at each distance, in eight steps an octave. The steps are fixed, so a
/// small move of the camera rarely moves a split.
class DistanceHistogram {
public:
    explicit DistanceHistogram(const Receivers& receivers) {
        receivers.forEachTile([this](const Beam& beam) {
            const glm::vec2 distances = glm::vec2(beam.near, beam.far) * distancePerDepth(beam);
            for (const float distance : {distances.x, distances.y}) {
                const std::size_t step = std::bit_cast<std::uint32_t>(std::clamp(distance, 1e-30f, 1e30f)) >> kShift;
                ++counts_.at(step);
                ++total_;
                first_ = std::min(first_, step);
                last_ = std::max(last_, step);
            }
        });
    }

    [[nodiscard]] double nearest() const { return edge(first_); }
    [[nodiscard]] double farthest() const { return edge(last_ + 1); }
    [[nodiscard]] double holding(double share) const {
        std::size_t step = first_;
        for (double sum = 0.0; sum < share * total_; ++step) sum += counts_.at(step);
        return edge(step);
    }
    /// The ends of the widest empty stretch that ends before `limit`; equal if there is none.
    [[nodiscard]] glm::dvec2 widestGap(double limit) const {
        glm::dvec2 widest(1.0);
        std::size_t from = first_;
        for (std::size_t step = first_; step <= last_ && edge(step) < limit; ++step) {
            if (counts_.at(step) == 0) continue;
            if (edge(step) * widest.x > edge(from) * widest.y) widest = {edge(from), edge(step)};
            from = step + 1;
        }
        return widest;
    }
    /// The end of the last step that begins before `limit` and is not empty.
    [[nodiscard]] double farthestBefore(double limit) const {
        std::size_t step = last_;
        while (step > first_ && (counts_.at(step) == 0 || edge(step) >= limit)) --step;
        return edge(step + 1);
    }

private:
    static constexpr unsigned kShift = 20; // Leaves a float's exponent and three bits.
    static double edge(std::size_t step) { return std::bit_cast<float>(std::uint32_t(step << kShift)); }

    std::array<int, 2048> counts_{};
    double total_ = 0.0;
    std::size_t first_ = 2047;
    std::size_t last_ = 0;
};

CascadeSplits splitRange(const DistanceHistogram& seen, double far, bool orthographic, const PlanContext& context) {
    const double near = std::min(seen.nearest(), 0.99 * far);
    const glm::dvec2 gap = seen.widestGap(far);
    const bool gapped = gap.y > kGapRatio * gap.x;
    const double octaves = std::log2(far / near * (gapped ? gap.x / gap.y : 1.0));
    const double each = std::log2(context.still ? kStillRatio : kRealTimeRatio);
    const int least = gapped ? 2 : 1;
    const int count = context.settings->cascades > 0
                          ? context.settings->cascades
                          : std::min(std::max(int(std::ceil(octaves / each)), least), context.cascadeLimit);
    const double blend = orthographic ? 0.0 : context.settings->splitBlend;

    CascadeSplits splits;
    if (gapped && count > 1) {
        const int before = std::clamp(int(std::lround(count * std::log2(gap.x / near) / octaves)), 1, count - 1);
        // The cascades before the gap reach into it, so that their blend with the next falls on nothing.
        splits.append(near, gap.x * kRoomToMove, before, blend);
        splits.append(gap.y, far, count - before, blend);
    } else {
        splits.append(near, far, count, blend);
    }
    return splits;
}

bool alike(const CascadeSplits& a, const CascadeSplits& b, double ratio) {
    const auto close = [ratio](double x, double y) { return std::max(x, y) < ratio * std::min(x, y); };
    return close(a.end(0), b.end(0)) && close(a.last(), b.last());
}

} // namespace

double CascadeSplits::start(int i) const {
    return i == 0 ? 0.0 : end(i - 1) * (1.0 - kCascadeBlend);
}

void CascadeSplits::append(double near, double far, int added, double blend) {
    for (int i = 1; i <= added; ++i) {
        const double part = double(i) / added;
        ends.at(std::size_t(count++)) =
            i == added ? far : std::lerp(std::lerp(near, far, part), near * std::pow(far / near, part), blend);
    }
}

glm::vec2 distancePerDepth(const Beam& beam) {
    const float middle = glm::length(beam.direction);
    const float spread = glm::length(beam.halfSpread);
    return {std::max(middle - spread, 1.0f), middle + spread};
}

CascadeSplits chooseSplits(const Receivers& receivers, double farthestPossible, const CascadeSplits& previous,
                           const PlanContext& context) {
    const Settings& settings = *context.settings;
    const DistanceHistogram seen(receivers);
    const double limit =
        settings.shadowDistance > 0.0f ? settings.shadowDistance : kBeyondMost * seen.holding(kMostOfPicture);
    // The histogram rounds up, past where anything is. A still may not use a bound that earlier edits have loosened.
    const double needed = std::min({seen.farthestBefore(limit), limit, context.still ? limit : farthestPossible});
    const bool cutOff = seen.farthest() > limit;

    double far = needed;
    if (settings.shadowDistance > 0.0f && (!context.still || needed > 0.8 * limit)) {
        far = limit;
    } else if (cutOff) {
        far = std::min(needed * kRoomToMove, limit);
    } else if (!context.still) {
        far = kRoomToMove * (farthestPossible < kRoomToTurn * needed ? std::max(farthestPossible, needed) : needed);
    }

    CascadeSplits splits = splitRange(seen, far, receivers.eye().orthographic, context);
    splits.fades = cutOff || far == settings.shadowDistance;
    const bool countServes =
        settings.cascades > 0 ? previous.count == settings.cascades : previous.count <= context.cascadeLimit;
    const bool reaches = previous.count > 0 && (previous.last() >= needed || (previous.fades && cutOff));
    const double hysteresis = context.onlyTurning ? kPriceOfTurning : kSplitHysteresis;
    if (!countServes || !reaches || !alike(previous, splits, hysteresis)) return splits;
    CascadeSplits kept = previous;
    kept.fades = splits.fades;
    return kept;
}

} // namespace gnomon
