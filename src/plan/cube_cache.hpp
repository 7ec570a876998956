#pragma once
#include "plan/shadow_budget.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace gnomon {

/// A lamp's claim on one cube of a cube-map array.
struct Cube {
    int tier = 0;  ///< From 1, as in `Layer`.
    int index = 0; ///< In its array.
    int size = 0;  ///< Texels along a face.
    std::uint32_t claimedAt = 0;

    bool operator==(const Cube&) const = default;
};

/// Lends out the cubes of every tier. None is given back: one that has long been idle goes to the next lamp that asks.
class CubeCache {
public:
    explicit CubeCache(std::span<const CubeTier> tiers);

    /// Returns `held` if that is still the caller's and has this size, else a new claim, or none if none is idle.
    std::optional<Cube> claim(int size, const std::optional<Cube>& held, std::uint32_t frame);

    [[nodiscard]] bool empty() const { return slots_.empty(); }
    /// How many cubes the array of `tier` must hold.
    [[nodiscard]] int opened(int tier) const;
    /// In the cubes that have been claimed.
    [[nodiscard]] std::int64_t texels() const;

private:
    struct Slot {
        Cube cube;
        std::uint32_t lastUsed = 0; ///< 0 if it never was.
    };

    std::vector<Slot> slots_;
};

} // namespace gnomon
