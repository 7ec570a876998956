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
    glm::dmat3 fromWorld = glm::transpose(entry.axes);
    for (int axis = 0; axis < 3; ++axis) fromWorld[axis] = onFace(fromWorld[axis], face);
    return {.fromWorld = fromWorld, .origin = entry.position, .perspective = true, .depthScale = near};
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

bool LampShadow::isMoving(const PlanContext& context) const {
    return movedAt_ != 0 && context.frame - movedAt_ < kFramesToRest;
}

SliceGrid LampShadow::chooseGrid(const Slice& slice, const FaceDemand& demand, const ShadowOptions& options,
                                 double scale, bool frugal, int largest, const PlanContext& context) const {
    largest = largestFor(options, largest, context.still);
    const double realTimeSharpness = isMoving(context) ? kMovingSharpness : kRealTimeSharpness;
    const double sharpness = std::exp2(-options.mipBias) * (context.still ? kStillSharpness : realTimeSharpness);
    const double densest = context.still ? largest / demand.extent.side() : faceGrid(largest).density;
    const double matched = sharpness * demand.density / demand.weight;
    const double density = scale * (options.adaptiveMip ? std::min(matched, densest) : densest);

    const bool keep = !frugal && !isMoving(context);
    const int now = slice.tile.size;
    if (context.still) {
        if (keep && now > 0 && slice.grid.holds(demand.extent, 0.5 * kStillMarginTexels)) return slice.grid;
        const SliceGrid smallest = faceGrid(kSmallestSlice);
        return density > smallest.density ? SliceGrid::fitted(demand.extent, density, largest, kStillMarginTexels)
                                          : smallest;
    }
    const double ideal = std::clamp(density / faceGrid(1).density, double(kSmallestSlice), double(largest));
    if (now <= largest && ideal < now * kSizeHysteresis && (keep || ideal * kSizeHysteresis > now))
        return faceGrid(now);
    return faceGrid(1 << std::lround(std::log2(ideal)));
}

// A still crops its faces, and a moving lamp draws only those in view, so tiles serve both better.
int LampShadow::cubeSize(const Light& light, const LampDemand& demand, int largest, const PlanContext& context) const {
    if (light.type != LightType::point || context.still || isMoving(context)) return 0;
    int size = 0;
    for (std::size_t face = 0; face < kFaces; ++face) {
        if (!demand[face].extent.empty()) {
            size =
                std::max(size, chooseGrid(faces[face], demand[face], light.shadow, 1.0, false, largest, context).size);
        }
    }
    return size;
}

void LampShadow::claimCube(int size, CubeCache& cubes, std::uint32_t frame) {
    const std::optional<Cube> cube = cubes.claim(size, cube_, frame);
    if (std::exchange(cube_, cube) == cube) return;
    for (std::size_t face = 0; face < kFaces; ++face) {
        faces[face].evict();
        if (cube) faces[face].tile = TileLease({{cube->tier, cube->index * int(kFaces) + int(face)}, {0, 0}, size});
    }
}

// Filters on the faces next to it read a face's rim.
CellMask LampShadow::cubeCells(const SliceGrid& grid, const Extent& read) const {
    const auto rim = int(std::lround(0.5 * CellMask::kSide * margin_ / (1.0 + margin_)));
    CellMask cells = ~CellMask({glm::ivec2(rim), glm::ivec2(CellMask::kSide - rim)});
    if (!read.empty()) cells.add(grid.cellsOf(read, 0.0));
    return cells;
}

std::size_t LampShadow::requestCount(const LampDemand& demand) const {
    return std::size_t(std::ranges::count_if(demand, [this](const FaceDemand& face) { return isRead(face); }));
}

void LampShadow::request(const LightEntry& entry, const LampDemand& demand, double scale, bool frugal, int largest,
                         const PlanContext& context, std::span<SliceRequest> requests) {
    double weight = 0.0;
    double depth = 0.0;
    for (const FaceDemand& face : demand) {
        weight += face.weight;
        depth += face.depth;
    }
    const double near = kNearOfUsualDistance * depth / weight;
    if (near > near_ * kNearHysteresis || near * kNearHysteresis < near_)
        near_ = std::exp2(std::round(std::log2(near)));

    const bool lasting = !isMoving(context) && !context.still && context.settings->shadowCache;
    auto next = requests.begin();
    for (std::size_t face = 0; face < kFaces; ++face) {
        const FaceDemand& wish = demand[face];
        if (!isRead(wish)) continue;
        SliceRequest& request = *next++;
        request = {.slice = &faces[face],
                   .light = &entry,
                   .space = faceSpace(entry, face, near_),
                   .spareRows = lasting ? CellMask::kSide : 0,
                   .lightMoving = isMoving(context),
                   .importance = float(wish.weight)};
        if (cube_) {
            request.grid = {0.5 * cube_->size, glm::dvec2(-0.5 * cube_->size), cube_->size};
            request.wanted = cubeCells(request.grid, wish.extent);
        } else {
            request.grid = chooseGrid(faces[face], wish, entry.light.shadow, scale, frugal, largest, context);
            request.wanted =
                context.still ? CellMask(request.grid.cellsOf(wish.extent, 0.5 * kStillMarginTexels)) : wish.cells;
        }
    }
}

} // namespace gnomon
