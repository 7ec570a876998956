#include "plan/cube_cache.hpp"

#include <algorithm>

namespace gnomon {
namespace {

// Long enough that cameras which take turns do not take each other's cubes.
constexpr std::uint32_t kFramesToFallIdle = 60;

} // namespace

CubeCache::CubeCache(std::span<const CubeTier> tiers) {
    int number = 0;
    for (const CubeTier& tier : tiers) {
        ++number;
        for (int index = 0; index < tier.cubes; ++index) slots_.push_back({{number, index, tier.size}});
    }
}

std::optional<Cube> CubeCache::claim(int size, const std::optional<Cube>& held, std::uint32_t frame) {
    auto slot = held && held->size == size ? std::ranges::find(slots_, *held, &Slot::cube) : slots_.end();
    if (slot == slots_.end()) {
        slot = std::ranges::find_if(slots_, [&](const Slot& other) {
            return other.cube.size == size && (other.lastUsed == 0 || frame - other.lastUsed > kFramesToFallIdle);
        });
        if (slot == slots_.end()) return std::nullopt;
        slot->cube.claimedAt = frame;
    }
    slot->lastUsed = frame;
    return slot->cube;
}

int CubeCache::opened(int tier) const {
    return int(std::ranges::count_if(slots_,
                                     [tier](const Slot& slot) { return slot.cube.tier == tier && slot.lastUsed > 0; }));
}

std::int64_t CubeCache::texels() const {
    std::int64_t total = 0;
    for (const Slot& slot : slots_) total += slot.lastUsed > 0 ? CubeTier{slot.cube.size, 1}.texels() : 0;
    return total;
}

} // namespace gnomon
