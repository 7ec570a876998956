#pragma once
#include "plan/receivers.hpp"
#include "plan/slice_request.hpp"

namespace gnomon {

constexpr int kMostCascades = 4;
/// Cascades may be this many times coarser than fitted ones, if the camera can then turn without a redraw.
constexpr double kPriceOfTurning = 2.5;

/// The distances at which cascades end. Distance is from the eye, so that turning changes nothing;
/// for an orthographic camera it is depth.
struct CascadeSplits {
    int count = 0;
    std::array<double, kMostCascades> ends{};
    bool fades = false; ///< Surfaces may lie beyond the last end.

    /// Where cascade `i` is first read: a little before the one before it ends, to blend.
    [[nodiscard]] double start(int i) const;
    [[nodiscard]] double end(int i) const { return ends.at(std::size_t(i)); }
    [[nodiscard]] double last() const { return end(count - 1); }
    /// Appends `added` cascades from `near` to `far`. A `blend` of 0 spaces them evenly, 1 by equal ratios.
    void append(double near, double far, int added, double blend);
};

/// The least and greatest distance, as `CascadeSplits` counts it, for each metre of a beam's depth.
glm::vec2 distancePerDepth(const Beam& beam);

/// The splits for what is seen. In real time they stay as `previous` while those serve.
/// `farthestPossible` bounds what turning the camera could bring into view.
CascadeSplits chooseSplits(const Receivers& receivers, double farthestPossible, const CascadeSplits& previous,
                           const PlanContext& context);

} // namespace gnomon
