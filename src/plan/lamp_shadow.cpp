#include "plan/lamp_shadow.hpp"

#include <algorithm>
#include <bit>

namespace gnomon {
namespace {

// Past this angle a single map would spend its texels on the rim.
constexpr float kWidestSingleSlice = 0.96f;
constexpr double kNarrowestTangent = 0.01;
// Texels for each pixel.
constexpr double kStillSharpness = 2.0;
constexpr double kRealTimeSharpness = 1.1;
constexpr double kMovingSharpness = 0.6; // Such a lamp is redrawn whole in every frame, and motion hides the blur.
// A size changes only once the ideal is this factor away, which is more than rounding allows.
constexpr double kSizeHysteresis = 1.6;
// Nearer casters are clamped, and still cast. Depth is precise to a texel at ten times the usual distance.
constexpr double kNearOfUsualDistance = 1.0 / 1024.0;
constexpr double kNearHysteresis = 8.0;
constexpr double kStillMarginTexels = 8.0;

SliceSpace faceSpace(const LightEntry& entry, std::size_t face, double near) {
    const auto axis = int(face / 2);
    const glm::dmat3 toWorld(entry.axes[(axis + 1) % 3], entry.axes[(axis + 2) % 3],
                             face % 2 == 0 ? entry.axes[axis] : -entry.axes[axis]);
    return {.fromWorld = glm::transpose(toWorld), .origin = entry.position, .perspective = true, .depthScale = near};
}

int largestFor(const ShadowOptions& options, int largest, bool still) {
    const int usual = still || options.resolutionQuality > 0 ? largest : largest / 2;
    const int asked = options.resolution > 0 ? int(std::bit_floor(unsigned(options.resolution))) : usual;
    return std::max(std::min(asked, largest), kSmallestSlice);
}

} // namespace

void LampShadow::follow(const LightEntry& entry, const PlanContext& context) {
    const Light& light = entry.light;
    const decltype(shape_) shape{entry.position,         entry.axes,       light.type, light.outerCone, light.range,
                                 light.shadow.backFaces, light.shadow.cast};
    if (faceTangent_ > 0.0) {
        if (shape == shape_) return;
        movedAt_ = context.frame;
    }
    shape_ = shape;
    oneSlice_ = light.type == LightType::spot && light.outerCone <= kWidestSingleSlice;
    faceTangent_ = oneSlice_ ? std::max(std::tan(double(light.outerCone)), kNarrowestTangent) : 1.0;
    const double marginCells = context.settings->softShadows ? 3.0 : 1.0;
    margin_ = faceTangent_ * marginCells / (0.5 * CellMask::kSide - marginCells);
    for (Slice& slice : faces) slice.invalidate();
}

SliceGrid LampShadow::faceGrid(int size) const {
    return {0.5 * size / (faceTangent_ + margin_), glm::dvec2(-0.5 * size), size};
}

bool LampShadow::hasSummary() const {
    return std::ranges::any_of(faces, [](const Slice& slice) { return !slice.farthest.empty(); });
}

SliceGrid LampShadow::chooseGrid(const Slice& slice, const FaceDemand& demand, double density, bool keep, int largest,
                                 bool still) const {
    const int now = slice.tile.size;
    if (still) {
        if (keep && now > 0 && slice.grid.holds(demand.extent, 0.5 * kStillMarginTexels)) return slice.grid;
        density = std::max(density, faceGrid(kSmallestSlice).density);
        return SliceGrid::fitted(demand.extent, density, largest, kStillMarginTexels);
    }
    const double ideal = std::clamp(density / faceGrid(1).density, double(kSmallestSlice), double(largest));
    if (now <= largest && ideal < now * kSizeHysteresis && (keep || ideal * kSizeHysteresis > now))
        return faceGrid(now);
    return faceGrid(1 << std::lround(std::log2(ideal)));
}

void LampShadow::request(const LightEntry& entry, const LampDemand& demand, double scale, bool frugal, int largest,
                         const PlanContext& context, std::vector<SliceRequest>& requests) {
    double weight = 0.0;
    double depth = 0.0;
    for (const FaceDemand& face : demand) {
        weight += face.weight;
        depth += face.depth;
    }
    const double near = kNearOfUsualDistance * depth / weight;
    if (near > near_ * kNearHysteresis || near * kNearHysteresis < near_)
        near_ = std::exp2(std::round(std::log2(near)));

    const ShadowOptions& options = entry.light.shadow;
    const bool moving = movedAt_ != 0 && context.frame - movedAt_ < kFramesToRest;
    const bool lasting = !moving && !context.still && context.settings->shadowCache;
    const double sharpness = std::exp2(-options.mipBias) * (context.still ? kStillSharpness
                                                            : moving      ? kMovingSharpness
                                                                          : kRealTimeSharpness);
    largest = largestFor(options, largest, context.still);
    for (std::size_t face = 0; face < kFaces; ++face) {
        const FaceDemand& wish = demand[face];
        if (wish.extent.empty()) continue;
        const double densest = context.still ? largest / wish.extent.side() : faceGrid(largest).density;
        const double density =
            options.adaptiveMip ? std::min(sharpness * wish.density / wish.weight, densest) : densest;
        const SliceGrid grid =
            chooseGrid(faces[face], wish, density * scale, !frugal && !moving, largest, context.still);
        requests.push_back(
            {.slice = &faces[face],
             .light = &entry,
             .space = faceSpace(entry, face, near_),
             .grid = grid,
             .wanted = context.still ? CellMask(grid.cellsOf(wish.extent, 0.5 * kStillMarginTexels)) : wish.cells,
             .spareRows = lasting ? CellMask::kSide : 0,
             .lightMoving = moving,
             .importance = float(wish.weight)});
    }
}

} // namespace gnomon
