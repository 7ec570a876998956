#pragma once
#include "plan/cascade_splits.hpp"

namespace gnomon {

/// The cascades of one sun.
///
/// A still fits each tightly around what it shades. In real time each is a window that holds all that the
/// camera could see by turning, where that leaves it sharp enough. As the camera walks it closes in, and scrolls.
class SunShadow {
public:
    /// Adds a request for each cascade that has something to shade. `scene` bounds all geometry.
    void request(const LightEntry& entry, const Receivers& receivers, const CascadeSplits& splits, const Bounds& scene,
                 int largest, const PlanContext& context, std::vector<SliceRequest>& requests);

    /// To the u, v and w of the maps, which may lag a little behind the sun.
    [[nodiscard]] const glm::dmat3& fromWorld() const { return fromWorld_; }

    std::array<Slice, kMostCascades> cascades;

private:
    void follow(const LightEntry& entry, const Bounds& scene, const PlanContext& context);

    glm::dmat3 fromWorld_{0.0};
    bool backFaces_ = false;
    std::uint32_t turnedAt_ = 0;
    std::uint32_t firstFrame_ = 0;
};

} // namespace gnomon
