#include "plan/shadow_budget.hpp"

#include "plan/slice.hpp"

#include <bit>
#include <spdlog/fmt/fmt.h>

namespace gnomon {

ShadowBudget::ShadowBudget(const DriverLimits& limits, const Settings& settings)
    : textureUnits(settings.textureUnits > 0 ? std::min(settings.textureUnits, limits.textureUnits)
                                             : limits.textureUnits) {
    constexpr int kTableUnits = 3;        // Lights, light lists, materials.
    constexpr int kSurroundingsUnits = 2; // The environment, and the picture behind glass.
    constexpr int kAtlasUnits = 2;        // Comparing, and plain for soft shadows.
    constexpr int kTextureSlots = int(TextureSlot::sheenRoughness) + 1;
    materialTextures = std::clamp(textureUnits - kTableUnits - kSurroundingsUnits - kAtlasUnits, 1, kTextureSlots);
    reasons.push_back(fmt::format("{} texture units: {} for tables, {} for the surroundings, {} for the shadow atlas, "
                                  "{} for each material",
                                  textureUnits, kTableUnits, kSurroundingsUnits, kAtlasUnits, materialTextures));

    // With fewer layers than this, memory would be left unused and cascades could not scroll.
    constexpr std::int64_t kFewestLayers = 8;
    const std::int64_t texels = (std::int64_t(settings.shadowMemory) << 20) / kBytesPerTexel;
    layerSize = int(std::bit_floor(unsigned(std::min(settings.shadowTileSize, limits.textureSize))));
    const auto layersOf = [&](std::int64_t side) { return texels / (side * side); };
    while (layerSize > kSmallestSlice && layersOf(layerSize) < kFewestLayers) layerSize /= 2;
    layers = int(std::clamp<std::int64_t>(layersOf(layerSize), 1, limits.arrayLayers));
    const std::int64_t smallest = std::int64_t(layerSize / kSmallestSlice) * (layerSize / kSmallestSlice) * layers;
    reasons.push_back(fmt::format("{} MiB of shadow memory: up to {} layers of {} x {}, of the driver's {}",
                                  settings.shadowMemory, layers, layerSize, layerSize, limits.arrayLayers));
    reasons.push_back(fmt::format("slices of {} to {} texels: at the smallest, {} spots or {} point lights in view",
                                  kSmallestSlice, layerSize, smallest, smallest / 6));
}

} // namespace gnomon
