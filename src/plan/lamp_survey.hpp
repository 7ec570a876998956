#pragma once
#include "plan/lamp_shadow.hpp"
#include "plan/receivers.hpp"

namespace gnomon {

/// What one lamp has to do with the picture.
struct LampSurvey {
    std::uint32_t light = 0;          ///< Its index in the `LightTable`.
    LampShadow* shadow = nullptr;     ///< Null if it casts none, or lights no tile.
    float shadowStrength = 0.0f;      ///< After every fade.
    std::vector<std::uint32_t> tiles; ///< The tiles that it may light.
    LampDemand demand;
    int cubeSize = 0; ///< See `LampShadow::cubeSize`.

    [[nodiscard]] double importance() const;
};

/// The light's strength as the shaders take it: 1 makes a white surface a metre away white.
float exposedIntensity(const Light& light, float exposure);

/// How far a lamp matters: its range, or less if from there on it and `lamps` like it would together add
/// under half an 8-bit step to a pixel.
double lampReach(const Light& light, float exposure, std::size_t lamps);

/// Fills in `survey.tiles` and `survey.demand`. If `mayHide`, it leaves out tiles that the lamp's cached maps
/// show to be wholly in shadow.
void surveyLamp(const LightEntry& lamp, double reach, const Receivers& receivers, const PlanContext& context,
                bool mayHide, LampSurvey& survey);

} // namespace gnomon
