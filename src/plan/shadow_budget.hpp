#pragma once
#include <gnomon/settings.hpp>
#include <string>
#include <vector>

namespace gnomon {

/// What a driver allows.
struct DriverLimits {
    int textureUnits = 16;
    int textureSize = 1024;
    int arrayLayers = 256;
};

/// How texture units and memory are shared out.
struct ShadowBudget {
    static constexpr int kBytesPerTexel = 4;

    ShadowBudget(const DriverLimits& limits, const Settings& settings);

    int textureUnits = 0;     ///< In all.
    int materialTextures = 0; ///< The most that one material may use.
    int layerSize = 0;        ///< Of the atlas, and so of the largest slice.
    int layers = 0;           ///< The most that the atlas may grow to.
    std::vector<std::string> reasons;

    bool operator==(const ShadowBudget&) const = default;
};

} // namespace gnomon
