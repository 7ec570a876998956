#include "plan/shadow_budget.hpp"

#include "plan/slice.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <spdlog/fmt/fmt.h>

namespace gnomon {
namespace {

constexpr int kTableUnits = 3;        // Lights, light lists, materials.
constexpr int kSurroundingsUnits = 2; // The environment, and the picture behind glass.
constexpr int kArrayUnits = 2;        // Comparing, and plain for soft shadows.
// Core glTF's five, and two more. Tiers come before the rest.
constexpr int kUsualTextures = 7;
// With fewer layers than this, memory would be left unused and cascades could not scroll.
constexpr std::int64_t kFewestLayers = 8;
constexpr std::int64_t kMemoryPerTierShare = 8;

// Real-time lamps are at most half a layer wide.
std::vector<CubeTier> tiersFor(int count, int layerSize, std::int64_t texels, int arrayLayers) {
    std::vector<CubeTier> tiers;
    for (int size = layerSize / 2; int(tiers.size()) < count && size >= kSmallestSlice; size /= 2) {
        const std::int64_t affordable = texels / kMemoryPerTierShare / CubeTier{size, 1}.texels();
        if (affordable > 0) tiers.push_back({size, int(std::min<std::int64_t>(affordable, arrayLayers / int(kFaces)))});
    }
    return tiers;
}

std::string describe(std::span<const CubeTier> tiers, bool available) {
    if (tiers.empty()) {
        return fmt::format("no cube-map arrays, as {}: each point light takes six tiles of the atlas",
                           available ? "too few units or too little memory is left"
                                     : "this driver lacks them or is slower with them");
    }
    std::string text = "cube-map arrays for large point lights at rest:";
    for (const CubeTier& tier : tiers) text += fmt::format(" up to {} of {} texels;", tier.cubes, tier.size);
    return text + " the others take six tiles of the atlas";
}

} // namespace

ShadowBudget::ShadowBudget(const DriverLimits& limits, const Settings& settings)
    : textureUnits(settings.textureUnits > 0 ? std::min(settings.textureUnits, limits.textureUnits)
                                             : limits.textureUnits),
      layerSize(int(std::bit_floor(unsigned(std::min(settings.shadowTileSize, limits.textureSize))))) {
    std::int64_t texels = (std::int64_t(settings.shadowMemory) << 20) / kBytesPerTexel;
    const auto layersOf = [&](std::int64_t side) { return texels / (side * side); };
    while (layerSize > kSmallestSlice && layersOf(layerSize) < kFewestLayers) layerSize /= 2;

    const int spareUnits = textureUnits - kTableUnits - kSurroundingsUnits - kArrayUnits;
    const int mostTiers = std::min((spareUnits - kUsualTextures) / kArrayUnits, CubeTier::kMost);
    tiers = tiersFor(limits.cubeArrays ? mostTiers : 0, layerSize, texels, limits.arrayLayers);
    const int tierUnits = kArrayUnits * int(tiers.size());
    materialTextures = std::clamp(spareUnits - tierUnits, 1, kTextureSlots);

    for (const CubeTier& tier : tiers) texels -= tier.texels();
    layers = int(std::clamp<std::int64_t>(layersOf(layerSize), 1, limits.arrayLayers));

    const std::int64_t smallest = std::int64_t(layerSize / kSmallestSlice) * (layerSize / kSmallestSlice) * layers;
    reasons = {fmt::format("{} texture units: {} for tables, {} for the surroundings, {} for the shadow atlas, "
                           "{} for cube-map arrays, {} for each material",
                           textureUnits, kTableUnits, kSurroundingsUnits, kArrayUnits, tierUnits, materialTextures),
               fmt::format("{} MiB of shadow memory: an atlas of up to {} layers of {} x {}, of the driver's {}",
                           settings.shadowMemory, layers, layerSize, layerSize, limits.arrayLayers),
               describe(tiers, limits.cubeArrays),
               fmt::format("slices of {} to {} texels: at the smallest, {} spots or {} point lights in view",
                           kSmallestSlice, layerSize, smallest, smallest / int(kFaces))};
}

} // namespace gnomon
