#pragma once
#include "plan/lamp_survey.hpp"
#include "plan/sun_shadow.hpp"

namespace gnomon {

/// The lights of one frame as the shaders read them. shaders/shared/layout.h has the layout of `texels`.
struct LightRecords {
    /// Suns that cast, other suns, a black lamp that stands in for an empty list, then the lamps.
    std::vector<glm::vec4> texels;
    /// Where each tile's list starts, with one more entry for the last one's end; then the lists, which hold
    /// indices into `texels`. No list is empty.
    std::vector<std::uint32_t> lists;

    int shadowedSuns = 0;
    int plainSuns = 0;
    int cascades = 0;
    int lamps = 0;
    int longestList = 0;
    int debugged = -1; ///< Where the record of `PlanContext::debugLight` starts.
    // What the shaders need to contain:
    bool lampShadows = false;
    bool cubeFaces = false; ///< Some lamp has six slices.
    bool spots = false;
    bool scopedSuns = false;
    bool vrmlLamps = false;
    bool tunedBias = false;

    /// Suns that cast must come first. `shadow` is null for the others.
    void addSun(const LightEntry& sun, const SunShadow* shadow, const CascadeSplits& splits, glm::uvec2 scopes,
                const Eye& eye, const PlanContext& context);
    /// Adds the lamps that light a tile, after the suns.
    void addLamps(std::span<const LampSurvey> surveys, const LightTable& lights, const Receivers& receivers,
                  const PlanContext& context);
    [[nodiscard]] bool hasLamps(std::size_t tile) const { return lists[lists[tile]] != blackLamp_; }

private:
    std::span<glm::vec4> addRecord(const LightEntry& entry, float shadowStrength, int size, const PlanContext& context);
    void addLamp(const LightEntry& lamp, const LampSurvey& survey, const Eye& eye, const PlanContext& context);

    std::uint32_t blackLamp_ = 0;
};

} // namespace gnomon
