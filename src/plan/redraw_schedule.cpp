#include "plan/redraw_schedule.hpp"

#include "plan/parallel.hpp"

#include <algorithm>

namespace gnomon {
namespace {

// Work is counted in triangles. These are what a frame may spend on redraws that could wait, and what the rest costs.
constexpr double kWorkBudget = 600'000.0;
constexpr double kTexelWork = 1.0 / 200.0;
constexpr double kPatchWork = 200.0;
// Under this many texels a shadow's lag cannot be seen, and the bias keeps a mover out of its own old shadow.
constexpr float kUnseenLag = 0.3f;
constexpr std::uint32_t kMostFramesOfSeenLag = 3;
constexpr std::size_t kSlicesWorthThreads = 500;

enum class Need { none, unseen, soon, now };

CellMask cellsToDraw(const SliceRequest& request) {
    const Slice& slice = *request.slice;
    const CellMask read = request.wanted & (slice.missing | slice.stale);
    return slice.unfilled.any() ? read | slice.unfilled.firstRows(request.spareRows) : read;
}

float lagTexels(const Slice& slice, std::uint32_t frame) {
    return slice.fastestCaster * float(frame - slice.staleSince + 1);
}

Need needOf(const SliceRequest& request, const CellMask& cells, const PlanContext& context) {
    const Slice& slice = *request.slice;
    if (!cells.any()) return Need::none;
    const ShadowRate rate = request.light->light.shadow.rate;
    const std::uint32_t waited = context.frame - slice.staleSince;
    if (context.still || context.settings->shadowBudget == 0.0f || (cells & slice.missing).any() ||
        rate == ShadowRate::everyFrame || waited >= (rate == ShadowRate::high ? 1 : kMostStaleFrames))
        return Need::now;
    if (lagTexels(slice, context.frame) < kUnseenLag) return Need::unseen;
    return waited >= kMostFramesOfSeenLag ? Need::now : Need::soon;
}

/// A slice's claim on this frame's work.
struct Claim {
    const SliceRequest* request = nullptr;
    Need need = Need::none;
    float urgency = 0.0f;
    double work = 0.0;
};

Claim claimOf(const SliceRequest& request, const PlanContext& context) {
    const CellMask cells = cellsToDraw(request);
    const Need need = needOf(request, cells, context);
    if (need != Need::soon) return {&request, need};
    const double cell = request.grid.cellTexels();
    return {&request, need, request.importance * lagTexels(*request.slice, context.frame),
            kPatchWork + double(request.slice->lastTriangles) + kTexelWork * cell * cell * cells.count()};
}

void updateStaticLayer(const SliceRequest& request, TileAllocator& allocator, const Settings& settings) {
    Slice& slice = *request.slice;
    if (request.lightMoving || !request.light->light.shadow.staticCache) {
        slice.staticTile = {};
    } else if (!slice.staticTile && slice.staticTriangles > 0 &&
               slice.staticTriangles >= settings.staticCacheTriangles) {
        slice.staticTile = allocator.allocate(slice.grid.size);
        slice.staticMissing = ~CellMask{};
    }
}

// Adds patches over `cells`, and returns all that they cover.
CellMask addPatches(const SliceRequest& request, const CellMask& cells, Casters casters, std::vector<Patch>& patches) {
    if (!cells.any()) return {};
    const double cell = request.grid.cellTexels();
    const auto worthwhile = int(std::ceil(kPatchWork / (kTexelWork * cell * cell)));
    CellMask covered;
    const bool small = request.grid.size <= kLargestSliceWithoutScissor;
    for (const Rect& rect : small ? std::vector{cells.bounds()} : cells.cover(worthwhile)) {
        patches.push_back({&request, rect, casters});
        covered.add(rect);
    }
    return covered;
}

void redraw(const SliceRequest& request, TileAllocator& allocator, const Settings& settings,
            std::vector<Patch>& patches) {
    Slice& slice = *request.slice;
    updateStaticLayer(request, allocator, settings);
    const CellMask drawn =
        addPatches(request, cellsToDraw(request), slice.staticTile ? Casters::moving : Casters::all, patches);
    if (slice.staticTile) {
        slice.staticMissing =
            slice.staticMissing & ~addPatches(request, drawn & slice.staticMissing, Casters::fixed, patches);
    }
    slice.onlyMoversChanged = !(drawn & slice.unfilled).any();
    slice.unfilled = slice.unfilled & ~drawn;
    // Stale cells that nothing reads now may be far behind by the time that something does.
    slice.missing = (slice.missing | std::exchange(slice.stale, {})) & ~drawn;
    slice.lastTriangles = slice.staticTriangles = 0;
}

} // namespace

std::vector<Patch> scheduleRedraws(std::span<const SliceRequest> requests, TileAllocator& allocator,
                                   const PlanContext& context, FrameStats& stats) {
    std::vector<Patch> patches;
    const auto draw = [&](const SliceRequest& request) {
        redraw(request, allocator, *context.settings, patches);
        ++stats.slicesDrawn;
    };
    std::vector<Claim> claims(requests.size());
    forEachIndex(requests.size(), kSlicesWorthThreads, [&](std::size_t i) {
        if (!context.settings->shadowCache && !context.still) requests[i].slice->invalidate();
        claims[i] = claimOf(requests[i], context);
    });
    std::vector<Claim> waiting;
    for (const Claim& claim : claims) {
        switch (claim.need) {
        case Need::none: ++stats.slicesCached; break;
        case Need::unseen: ++stats.slicesThrottled; break;
        case Need::soon: waiting.push_back(claim); break;
        case Need::now: draw(*claim.request); break;
        }
    }

    std::ranges::stable_sort(waiting, std::greater{}, &Claim::urgency);
    double budget = kWorkBudget * context.settings->shadowBudget;
    for (const Claim& claim : waiting) {
        if (budget <= 0.0) {
            ++stats.slicesThrottled;
            continue;
        }
        budget -= claim.work;
        draw(*claim.request);
    }
    stats.staticLayers =
        int(std::ranges::count_if(requests, [](const SliceRequest& r) { return bool(r.slice->staticTile); }));
    return patches;
}

} // namespace gnomon
