#include "plan/slice.hpp"

#include "shared/layout.h"

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>

namespace gnomon {
namespace {

// Densities take few values, so that a small move of the camera rarely changes one.
constexpr double kDensityStepsPerOctave = 4.0;
// Covers the rounding of depths, and the bias.
constexpr float kHiddenBeyond = 1.02f;

Rect summaryCells(const Rect& cells) {
    constexpr int kRatio = CellMask::kSide / kSummaryCells;
    return {cells.min / kRatio, (cells.max + kRatio - 1) / kRatio};
}

std::size_t summaryIndex(int x, int y) {
    return std::size_t(y) * kSummaryCells + std::size_t(x);
}

void forget(std::vector<float>& farthest, const Rect& cells) {
    const Rect coarse = summaryCells(cells);
    for (int y = coarse.min.y; y < coarse.max.y; ++y) {
        for (int x = coarse.min.x; x < coarse.max.x; ++x)
            farthest[summaryIndex(x, y)] = std::numeric_limits<float>::infinity();
    }
}

} // namespace

Bounds SliceSpace::local(const Bounds& box) const {
    const glm::dvec3 middle = fromWorld * (box.center() - origin);
    const glm::dvec3 half = 0.5 * (box.max - box.min);
    const glm::dvec3 reach =
        glm::abs(fromWorld[0]) * half.x + glm::abs(fromWorld[1]) * half.y + glm::abs(fromWorld[2]) * half.z;
    return {middle - reach, middle + reach};
}

Extent SliceSpace::project(const Bounds& localBox) const {
    return perspective ? projectFromLamp(localBox) : Extent{localBox.min, localBox.max};
}

SliceGrid SliceGrid::centredOn(const Extent& extent, double density, int size, int step) {
    const glm::dvec2 corner = 0.5 * ((extent.min + extent.max) * density - double(size));
    return {density, glm::round(corner / double(step)) * double(step), size};
}

SliceGrid SliceGrid::fitted(const Extent& extent, double density, int mostTexels, double margin) {
    // The filter strides over a lattice of up to this many texels, which must not move either.
    constexpr int kStep = 4;
    const double overhead = std::min(2.0 * (margin + kStep), 0.75 * mostTexels);
    density = std::min(density, (mostTexels - overhead) / extent.side());
    density = std::exp2(std::floor(std::log2(density) * kDensityStepsPerOctave) / kDensityStepsPerOctave);
    const auto size = int(std::bit_ceil(unsigned(std::ceil(extent.side() * density + overhead))));
    return centredOn(extent, density, std::clamp(size, kSmallestSlice, mostTexels), kStep);
}

bool SliceGrid::holds(const Extent& extent, double margin) const {
    const glm::dvec2 low = extent.min * density - corner - margin;
    const glm::dvec2 high = extent.max * density - corner + margin;
    return size > 0 && std::min(low.x, low.y) >= 0.0 && std::max(high.x, high.y) <= size;
}

Rect SliceGrid::cellsOf(const Extent& extent, double margin) const {
    const double perTexel = double(CellMask::kSide) / size;
    const glm::dvec2 low = (extent.min * density - corner - margin) * perTexel;
    const glm::dvec2 high = (extent.max * density - corner + margin) * perTexel + 1.0;
    return {glm::clamp(low, 0.0, double(CellMask::kSide)), glm::clamp(high, 0.0, double(CellMask::kSide))};
}

Extent SliceGrid::extentOf(const Rect& cells) const {
    return {(corner + glm::dvec2(cells.min * cellTexels())) / density,
            (corner + glm::dvec2(cells.max * cellTexels())) / density};
}

void Slice::evict() {
    tile = {};
    staticTile = {};
    invalidate();
}

void Slice::invalidate() {
    unfilled = missing = staticMissing = ~CellMask{};
    stale = {};
    staticTriangles = 0;
    farthest.clear();
    summaryDue = true;
}

void Slice::disturb(const Disturbance& disturbance, std::uint32_t frame) {
    if (!tile) return;
    const Bounds box = space.local(disturbance.box);
    const Rect cells = grid.cellsOf(space.project(box), 1.0);
    if (cells.empty()) return;
    if (disturbance.staticLayer) staticMissing.add(cells);
    summaryDue = summaryDue || disturbance.shift == 0.0f; // A mover has come to rest.
    if (disturbance.shift == 0.0f || hides(cells, float(box.min.z))) return;

    if (!stale.any()) {
        staleSince = frame;
        fastestCaster = 0.0f;
    }
    stale.add(cells);
    const double texelsPerMetre = space.perspective ? grid.density / std::max(box.min.z, 1e-30) : grid.density;
    fastestCaster = std::max(fastestCaster, float(std::min(disturbance.shift * texelsPerMetre, 1e6)));
    if (!farthest.empty()) forget(farthest, cells);
}

void Slice::summarise(std::span<const float> depths) {
    farthest.resize(depths.size());
    std::ranges::transform(depths, farthest.begin(), [this](float depth) {
        return depth > 0.0f ? float(space.depthScale / depth) : std::numeric_limits<float>::infinity();
    });
    for (const Rect& cells : (missing | stale).cover(1)) forget(farthest, cells);
    summaryDue = false;
}

bool Slice::hides(const Rect& cells, float w) const {
    if (farthest.empty()) return false;
    const Rect coarse = summaryCells(cells);
    const float limit = w / kHiddenBeyond;
    for (int y = coarse.min.y; y < coarse.max.y; ++y) {
        for (int x = coarse.min.x; x < coarse.max.x; ++x)
            if (farthest[summaryIndex(x, y)] >= limit) return false;
    }
    return true;
}

Volume Slice::volume(const Rect& cells, double reach) const {
    const Extent extent = grid.extentOf(cells);
    const auto side = [this](double u, double v, double edge) {
        return space.perspective ? glm::dvec4(u, v, -edge, 0.0) : glm::dvec4(u, v, 0.0, -edge);
    };
    Volume result{{side(1, 0, extent.min.x), side(-1, 0, -extent.max.x), side(0, 1, extent.min.y),
                   side(0, -1, -extent.max.y), glm::dvec4(0, 0, -1, reach),
                   glm::dvec4(0, 0, space.perspective ? 1 : 0, 0)}};
    for (glm::dvec4& plane : result.planes) {
        const glm::dvec3 normal = glm::dvec3(plane) * space.fromWorld;
        plane = {normal, plane.w - glm::dot(normal, space.origin)};
    }
    return result;
}

glm::dmat4 Slice::clipFromRelative(bool clipControl) const {
    const glm::dvec4 w = space.perspective ? glm::dvec4(0, 0, 1, 0) : glm::dvec4(0, 0, 0, 1);
    const glm::dvec4 depth = space.perspective ? glm::dvec4(0, 0, 0, space.depthScale)
                                               : glm::dvec4(0, 0, -space.depthScale, space.depthOffset);
    const double half = 0.5 * grid.size;
    const glm::dvec2 middle = grid.corner + half;
    const glm::dmat4 rows((glm::dvec4(grid.density, 0, 0, 0) - middle.x * w) / half,
                          (glm::dvec4(0, grid.density, 0, 0) - middle.y * w) / half,
                          clipControl ? depth : 2.0 * depth - w, w);
    return glm::transpose(rows) * glm::dmat4(space.fromWorld);
}

} // namespace gnomon
