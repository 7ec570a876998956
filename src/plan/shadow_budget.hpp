#pragma once
#include <cstdint>
#include <gnomon/material.hpp>
#include <gnomon/settings.hpp>
#include <string>
#include <vector>

namespace gnomon {

/// The faces of a cube around a lamp: +X, -X, +Y, -Y, +Z, -Z in its own space.
constexpr std::size_t kFaces = 6;

/// What a driver allows.
struct DriverLimits {
    int textureUnits = 16;
    int textureSize = 1024;
    int arrayLayers = 256;
    bool cubeArrays = false; ///< It has them, and they are no slower than tiles.
};

/// One cube-map array.
struct CubeTier {
    static constexpr int kMost = 2;

    int size = 0;  ///< Texels along a face.
    int cubes = 0; ///< The most that it may grow to.

    [[nodiscard]] std::int64_t texels() const { return std::int64_t(kFaces) * size * size * cubes; }
    bool operator==(const CubeTier&) const = default;
};

/// How texture units and memory are shared out.
struct ShadowBudget {
    static constexpr int kBytesPerTexel = 4;
    static constexpr int kTextureSlots = int(TextureSlot::sheenRoughness) + 1;

    ShadowBudget(const DriverLimits& limits, const Settings& settings);

    int textureUnits = 0;        ///< In all.
    int materialTextures = 0;    ///< The most that one material may use.
    int layerSize = 0;           ///< Of the atlas, and so of the largest slice.
    int layers = 0;              ///< The most that the atlas may grow to.
    std::vector<CubeTier> tiers; ///< From the largest down.
    std::vector<std::string> reasons;

    bool operator==(const ShadowBudget&) const = default;
};

} // namespace gnomon
