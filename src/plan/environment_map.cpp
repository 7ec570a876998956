#include "plan/environment_map.hpp"

#include "plan/parallel.hpp"
#include "plan/resample.hpp"
#include "shared/layout.h"

#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

namespace gnomon {
namespace {

constexpr float kHalfTurn = std::numbers::pi_v<float>;
constexpr int kPanoramaRows = 512; // As fine as the mirror level.

glm::vec3 bilinear(const HdrImage& panorama, glm::vec2 uv) {
    const glm::vec2 place = uv * glm::vec2(panorama.width, panorama.height) - 0.5f;
    const glm::ivec2 first(glm::floor(place));
    const glm::vec2 share = place - glm::vec2(first);
    const auto row = [&](int y) {
        y = std::clamp(y, 0, panorama.height - 1);
        return glm::mix(panorama.at((first.x + panorama.width) % panorama.width, y),
                        panorama.at((first.x + 1) % panorama.width, y), share.x);
    };
    return glm::mix(row(first.y), row(first.y + 1), share.y);
}

glm::vec2 panoramaPlace(const glm::vec3& direction) {
    return {0.5f + std::atan2(direction.z, direction.x) / (2.0f * kHalfTurn),
            std::acos(std::clamp(direction.y, -1.0f, 1.0f)) / kHalfTurn};
}

// The inverse of the shader's `octahedralPlace`.
glm::vec3 octahedralDirection(glm::vec2 place) {
    const glm::vec2 square = 2.0f * place - 1.0f;
    const float y = 1.0f - std::abs(square.x) - std::abs(square.y);
    const glm::vec2 unfolded = square - glm::sign(square) * std::max(-y, 0.0f);
    return glm::normalize(glm::vec3(unfolded.x, y, unfolded.y));
}

// The light of part of the sphere.
struct SkyPatch {
    glm::vec3 power{0.0f};
    float area = 0.0f;
    glm::vec3 moment{0.0f}; // The sum of directions times brightness.
    float brightness = 0.0f;
    glm::vec3 center{0.0f}; // Of the light, so that a sun stays in its place however large its patch.

    void add(const SkyPatch& part) {
        power += part.power;
        area += part.area;
        moment += part.moment;
        brightness += part.brightness;
    }
};

// A quadtree of patches. A lobe is summed over small ones near its peak and large ones in its tail, which
// unlike sampling leaves no speckle around a sun.
class PatchTree {
public:
    explicit PatchTree(const HdrImage& panorama) {
        for (std::size_t depth = 0; depth < levels_.size(); ++depth)
            levels_.at(depth) = Raster<SkyPatch>(2 * kRootRows << depth, kRootRows << depth, {});
        fillLeaves(panorama);
        for (std::size_t depth = levels_.size(); depth-- > 0;) {
            Raster<SkyPatch>& level = levels_.at(depth);
            for (int i = 0; i < level.width * level.height; ++i) {
                SkyPatch& patch = level.pixels[std::size_t(i)];
                patch.center = glm::normalize(patch.moment / patch.brightness);
                if (depth > 0) levels_.at(depth - 1).at(i % level.width / 2, i / level.width / 2).add(patch);
            }
        }
    }

    // The mean radiance under a GGX lobe, seen along its normal (Karis, "Real Shading in Unreal Engine 4").
    [[nodiscard]] glm::vec3 filtered(const glm::vec3& normal, float roughness) const {
        Lobe lobe{normal, roughness * roughness * roughness * roughness};
        for (int y = 0; y < kRootRows; ++y)
            for (int x = 0; x < 2 * kRootRows; ++x) gather<0>(lobe, x, y);
        return lobe.power / lobe.area;
    }

private:
    static constexpr int kRootRows = 8;
    static constexpr std::size_t kDepths = 5;

    struct Lobe {
        glm::vec3 axis;
        float alpha2;
        glm::vec3 power{0.0f};
        float area = 0.0f;
    };

    void fillLeaves(const HdrImage& panorama) {
        std::array<glm::vec2, std::size_t{2} * kPanoramaRows> compass{};
        for (std::size_t x = 0; x < compass.size(); ++x) {
            const float longitude = ((float(x) + 0.5f) / kPanoramaRows - 1.0f) * kHalfTurn;
            compass.at(x) = {std::cos(longitude), std::sin(longitude)};
        }
        Raster<SkyPatch>& leaves = levels_.back();
        const int step = kPanoramaRows / leaves.height;
        for (int y = 0; y < kPanoramaRows; ++y) {
            const float v = (float(y) + 0.5f) / kPanoramaRows;
            const float ring = std::sin(v * kHalfTurn);
            const float height = std::cos(v * kHalfTurn);
            for (int x = 0; x < 2 * kPanoramaRows; ++x) {
                const glm::vec3 power = ring * bilinear(panorama, {(float(x) + 0.5f) / (2 * kPanoramaRows), v});
                const float brightness = power.r + power.g + power.b + 1e-12f * ring;
                const glm::vec2 around = ring * compass.at(std::size_t(x));
                leaves.at(x / step, y / step)
                    .add({power, ring, brightness * glm::vec3(around.x, height, around.y), brightness});
            }
        }
    }

    template <std::size_t Depth> void gather(Lobe& lobe, int x, int y) const {
        const SkyPatch& patch = std::get<Depth>(levels_).at(x, y);
        const float cosine = glm::dot(lobe.axis, patch.center);
        // The square of half the distance over which the lobe changes much.
        const float spread = 0.5f * (1.0f - cosine) + 0.5f * (1.0f + cosine) * lobe.alpha2;
        if constexpr (Depth + 1 < kDepths) {
            constexpr float kSide = kHalfTurn / float(kRootRows << Depth);
            if (1.6f * kSide * kSide > spread) {
                for (int i = 0; i < 4; ++i) gather<Depth + 1>(lobe, 2 * x + i % 2, 2 * y + i / 2);
                return;
            }
        }
        const float weight = std::max(cosine, 0.0f) / (spread * spread);
        lobe.power += weight * patch.power;
        lobe.area += weight * patch.area;
    }

    std::array<Raster<SkyPatch>, kDepths> levels_;
};

template <class Radiance> void fillLevel(HdrImage& map, glm::ivec2 corner, int cells, const Radiance& radiance) {
    forEachIndex(std::size_t(cells) + 1, 1, [&](std::size_t y) {
        for (int x = 0; x <= cells; ++x) {
            map.at(corner.x + x, corner.y + int(y)) = {radiance(octahedralDirection(glm::vec2(x, y) / float(cells))),
                                                       1.0f};
        }
    });
}

} // namespace

HdrImage prefilterEnvironment(const HdrImage& panorama) {
    const HdrImage small = fitted(panorama, 2 * kPanoramaRows);
    HdrImage map(kEnvironmentWidth, kEnvironmentHeight);
    fillLevel(map, {0, 0}, kMirrorCells, [&](const glm::vec3& d) { return bilinear(small, panoramaPlace(d)); });
    const PatchTree tree(small);
    for (int i = 0; i < kRoughLevels; ++i) {
        fillLevel(map, {i * (kRoughCells + 1), kMirrorCells + 1}, std::max(kRoughCells >> i, kFewestRoughCells),
                  [&](const glm::vec3& d) { return tree.filtered(d, float(i + 1) / kRoughLevels); });
    }
    return map;
}

} // namespace gnomon
