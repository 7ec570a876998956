#include "plan/sun_shadow.hpp"

#include "shared/layout.h"

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace gnomon {
namespace {

// Texels for each pixel, at a cascade's nearest surface.
constexpr double kStillCascadeSharpness = 2.0;
constexpr double kRealTimeCascadeSharpness = 1.3;
constexpr double kFilterTexels = 8.0;
constexpr double kDensityHysteresis = 1.6;
// A camera that has gone this share of a cascade's reach will make it scroll, so room to turn is not worth its price.
// Far cascades notice later than near ones, which spreads their redraws out.
constexpr double kWalkOfCascade = 0.015;
// But a cascade with this many stale cells would pay for finer texels again in every frame.
constexpr int kBusyCells = CellMask::kSide * CellMask::kSide / 8;
// 24 bits over this many widths leave hundreds of steps for each texel, and room to travel.
constexpr double kDepthInWidths = 16.0;
// Cells that are not read yet are filled this many rows a frame, so that turning finds them and nothing spikes.
constexpr int kSpareRows = 2;

/// What one cascade shades, in its sun's u, v and w.
struct Shaded {
    std::vector<Extent> patches;
    Bounds box;
    double nearestDepth = std::numeric_limits<double>::infinity();

    [[nodiscard]] Extent extent() const { return {box.min, box.max}; }
};

std::array<Shaded, kMostCascades> sortIntoCascades(const Receivers& receivers, const CascadeSplits& splits,
                                                   const glm::dmat3& fromWorld) {
    const glm::mat3 fromView(fromWorld * receivers.eye().axes);
    const glm::dvec3 eye = fromWorld * receivers.eye().position;
    std::array<Shaded, kMostCascades> shaded;
    receivers.forEachTile([&](const Beam& beam) {
        const glm::vec2 stretch = distancePerDepth(beam);
        for (int i = 0; i < splits.count && splits.start(i) <= beam.far * stretch.y; ++i) {
            const float near = std::max(beam.near, float(splits.start(i)) / stretch.y);
            const float far = std::min(beam.far, float(splits.end(i)) / stretch.x);
            if (near > far) continue;
            const glm::vec3 a = fromView * beam.at(near);
            const glm::vec3 b = fromView * beam.at(far);
            const glm::vec2 half = beam.halfSize(far);
            const glm::vec3 reach = glm::abs(fromView[0]) * half.x + glm::abs(fromView[1]) * half.y;
            const Bounds box{eye + glm::dvec3(glm::min(a, b) - reach), eye + glm::dvec3(glm::max(a, b) + reach)};
            Shaded& cascade = shaded.at(std::size_t(i));
            cascade.patches.push_back({box.min, box.max});
            cascade.box.add(box);
            cascade.nearestDepth = std::min(cascade.nearestDepth, double(near));
        }
    });
    return shaded;
}

/// What a cascade's window must do.
struct Window {
    Extent seen;
    Extent around; ///< All that turning could show.
    double density = 0.0;
    int largest = 0;
    double margin = 0.0; ///< Texels.
    bool walking = false;
};

// A still's later samples keep the grid of its first.
SliceGrid stillGrid(const Window& window, const SliceGrid& now) {
    if (now.holds(window.seen, window.margin)) return now;
    return SliceGrid::fitted(window.seen, window.density, window.largest, window.margin);
}

SliceGrid lastingGrid(const Window& window, const SliceGrid& now, const PlanContext& context) {
    const double moveMargin = context.settings->cascadeMoveMargin;
    const auto fit = [&](const Extent& extent) {
        return SliceGrid::fitted(extent.padded(0.5 * moveMargin * extent.side()), window.density, window.largest,
                                 window.margin + 0.5 * window.largest / CellMask::kSide);
    };
    const SliceGrid tight = fit(window.seen);
    const SliceGrid roomy = fit(window.around);
    const SliceGrid ideal = roomy.density * (window.walking ? 1.0 : kPriceOfTurning) >= tight.density ? roomy : tight;
    const auto canHold = [&](const SliceGrid& grid, const Extent& extent) {
        return extent.side() * grid.density + 2.0 * window.margin + grid.cellTexels() <= grid.size;
    };
    const bool keep = now.size > 0 && now.size <= window.largest && canHold(now, window.seen) &&
                      now.density * (context.onlyTurning ? kPriceOfTurning : kDensityHysteresis) > ideal.density &&
                      now.density < window.density * kDensityHysteresis * kDensityHysteresis;
    const SliceGrid& grid = keep ? now : ideal;
    const Extent& cover = canHold(grid, window.around) ? window.around : window.seen;
    if (keep && now.holds(cover, window.margin)) return now;
    return SliceGrid::centredOn(cover, grid.density, grid.size, grid.cellTexels());
}

SliceSpace spaceFor(const Slice& slice, const SliceGrid& grid, const Bounds& shaded, const glm::dmat3& fromWorld) {
    const auto inRange = [&](double w) {
        return std::abs(slice.space.depthOffset - slice.space.depthScale * w - 0.5) < 0.45;
    };
    if (slice.tile && slice.space.fromWorld == fromWorld && slice.grid.density == grid.density &&
        inRange(shaded.min.z) && inRange(shaded.max.z))
        return slice.space;
    const double range = std::max(kDepthInWidths * grid.size / grid.density, 4.0 * (shaded.max.z - shaded.min.z));
    return {.fromWorld = fromWorld, .depthScale = 1.0 / range, .depthOffset = 0.5 + shaded.center().z / range};
}

// How far light runs through the scene, which is how long a shadow's way can be.
double longestThrow(const Bounds& scene, const glm::dvec3& direction) {
    const glm::dvec3 crossings = (scene.max - scene.min) / glm::max(glm::abs(direction), 1e-9);
    return std::min({crossings.x, crossings.y, crossings.z});
}

} // namespace

void SunShadow::follow(const LightEntry& entry, const Bounds& scene, const PlanContext& context) {
    const glm::dvec3 direction = -entry.axes[2];
    double threshold = glm::radians(context.settings->sunThreshold);
    for (const Slice& slice : cascades)
        if (slice.tile) threshold = std::min(threshold, 1.0 / (slice.grid.density * longestThrow(scene, direction)));
    const bool facesChanged = std::exchange(backFaces_, entry.light.shadow.backFaces) != entry.light.shadow.backFaces;
    if (!facesChanged && glm::distance(direction, glm::transpose(fromWorld_)[2]) <= threshold + 1e-12) return;

    if (firstFrame_ == 0) {
        firstFrame_ = context.frame;
    } else {
        turnedAt_ = context.frame;
    }
    const glm::dmat3 axes(lookAt(glm::dvec3(0.0), direction).matrix());
    fromWorld_ = glm::transpose(glm::dmat3(axes[0], axes[1], direction));
    for (Slice& slice : cascades) slice.invalidate();
}

void SunShadow::request(const LightEntry& entry, const Receivers& receivers, const CascadeSplits& splits,
                        const Bounds& scene, int largest, const PlanContext& context,
                        std::vector<SliceRequest>& requests) {
    follow(entry, scene, context);
    const Settings& settings = *context.settings;
    const ShadowOptions& options = entry.light.shadow;
    if (options.resolution > 0)
        largest = std::clamp(int(std::bit_floor(unsigned(options.resolution))), kSmallestSlice, largest);
    const double sharpness = context.still ? kStillCascadeSharpness : kRealTimeCascadeSharpness;
    const bool moving = turnedAt_ != 0 && context.frame - turnedAt_ < kFramesToRest;
    const bool lasting = !moving && !context.still && settings.shadowCache;
    const glm::dvec2 eye(fromWorld_ * receivers.eye().position);
    const Bounds sceneBox = scene.transformed(glm::dmat4(fromWorld_));

    const auto shaded = sortIntoCascades(receivers, splits, fromWorld_);
    for (int i = 0; i < splits.count; ++i) {
        const Shaded& cascade = shaded.at(std::size_t(i));
        if (cascade.patches.empty()) continue;
        Slice& slice = cascades.at(std::size_t(i));
        Window window{.seen = cascade.extent(),
                      .largest = largest,
                      .margin =
                          std::min(settings.softShadows ? kSunPenumbraTexels + 1.0 : kFilterTexels, largest / 8.0)};
        const double densest = largest / window.seen.side();
        const double matched = sharpness / receivers.eye().pixelSize(cascade.nearestDepth);
        window.density = std::exp2(-options.mipBias) * (options.adaptiveMip ? std::min(matched, densest) : densest);

        window.around = Extent{eye, eye}.padded(splits.end(i)).within({sceneBox.min, sceneBox.max});
        window.around.add(window.seen);
        window.walking = context.walked > kWalkOfCascade * splits.end(i) && slice.stale.count() < kBusyCells;
        const SliceGrid now = slice.tile ? slice.grid : SliceGrid{};
        const SliceGrid grid = context.still ? stillGrid(window, now) : lastingGrid(window, now, context);

        CellMask wanted;
        for (const Extent& patch : cascade.patches) wanted.add(grid.cellsOf(patch, window.margin));
        const int spareRows = context.frame == firstFrame_ ? CellMask::kSide : kSpareRows;
        requests.push_back(
            {.slice = &slice,
             .light = &entry,
             .space = spaceFor(slice, grid, cascade.box, fromWorld_),
             .grid = grid,
             .wanted = wanted,
             .spareRows = lasting ? spareRows : 0,
             .lightMoving = moving,
             .importance = float(cascade.patches.size()) * float(receivers.tilePixels() * receivers.tilePixels()),
             .cascade = i});
    }
}

} // namespace gnomon
