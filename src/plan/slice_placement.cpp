#include "plan/slice_placement.hpp"

#include <algorithm>

namespace gnomon {
namespace {

bool canScroll(const SliceRequest& request) {
    const Slice& slice = *request.slice;
    const glm::dvec2 cells = (request.grid.corner - slice.grid.corner) / double(request.grid.cellTexels());
    return slice.tile && slice.space == request.space && slice.grid.density == request.grid.density &&
           slice.grid.size == request.grid.size && cells == glm::round(cells) &&
           std::max(std::abs(cells.x), std::abs(cells.y)) < CellMask::kSide;
}

// Swaps the slice's tile with `other`.
TileCopy scroll(Slice& slice, const SliceGrid& grid, TileLease& other) {
    const glm::ivec2 by((grid.corner - slice.grid.corner) / double(grid.cellTexels()));
    const Rect kept{glm::max(by, 0), CellMask::kSide + glm::min(by, 0)};
    const TileCopy copy{slice.tile.layer, other.layer, texelsOf(slice.tile, kept),
                        other.origin + (kept.min - by) * grid.cellTexels()};
    std::swap(slice.tile, other);
    slice.grid = grid;
    slice.unfilled = slice.unfilled.scrolled(by);
    slice.missing = slice.missing.scrolled(by);
    slice.stale = slice.stale.scrolled(by);
    slice.staticMissing = ~CellMask{};
    slice.farthest.clear();
    return copy;
}

/// Frees memory a step at a time: slices that this frame does not read, oldest first, then static layers.
class Evictor {
public:
    Evictor(const std::function<std::vector<Slice*>()>& allSlices, std::uint32_t frame)
        : allSlices_(&allSlices), frame_(frame) {}

    bool freeSome() {
        if (!victims_) {
            victims_ = (*allSlices_)();
            std::erase_if(*victims_,
                          [this](const Slice* s) { return onlyStaticLayerCanGo(*s) ? !s->staticTile : !s->tile; });
            std::ranges::stable_sort(*victims_, std::greater{}, &Slice::lastUsed);
        }
        if (victims_->empty()) return false;
        Slice& victim = *victims_->back();
        victims_->pop_back();
        if (onlyStaticLayerCanGo(victim)) {
            victim.staticTile = {};
        } else {
            victim.evict();
        }
        return true;
    }

private:
    [[nodiscard]] bool onlyStaticLayerCanGo(const Slice& slice) const {
        return slice.lastUsed == frame_ || slice.inCube();
    }

    const std::function<std::vector<Slice*>()>* allSlices_;
    std::uint32_t frame_;
    std::optional<std::vector<Slice*>> victims_;
};

bool allocateTiles(std::span<const SliceRequest> requests, TileAllocator& allocator, Evictor& evictor) {
    std::vector<Slice*> homeless;
    for (const SliceRequest& request : requests)
        if (!request.slice->tile) homeless.push_back(request.slice);
    std::ranges::stable_sort(homeless, std::greater{}, [](const Slice* slice) { return slice->grid.size; });
    for (Slice* slice : homeless) {
        while (!(slice->tile = allocator.allocate(slice->grid.size)))
            if (!evictor.freeSome()) return false;
    }
    return true;
}

} // namespace

Rect texelsOf(const Tile& tile, const Rect& cells) {
    const int cell = tile.size / CellMask::kSide;
    return {tile.origin + cells.min * cell, tile.origin + cells.max * cell};
}

std::vector<TileCopy> placeSlices(std::span<const SliceRequest> requests, TileAllocator& allocator,
                                  const std::function<std::vector<Slice*>()>& allSlices, std::uint32_t frame) {
    std::vector<TileCopy> copies;
    std::vector<TileLease> scrolledFrom; // Held so that no copy lands on another's source.
    for (const SliceRequest& request : requests) {
        Slice& slice = *request.slice;
        slice.lastUsed = frame;
        if (slice.tile && slice.space == request.space && slice.grid == request.grid) continue;
        if (canScroll(request) && scrolledFrom.emplace_back(allocator.allocate(request.grid.size))) {
            copies.push_back(scroll(slice, request.grid, scrolledFrom.back()));
            continue;
        }
        if (slice.tile.size == request.grid.size) {
            slice.invalidate();
        } else {
            slice.evict();
        }
        slice.space = request.space;
        slice.grid = request.grid;
    }
    scrolledFrom.clear();

    Evictor evictor(allSlices, frame);
    if (allocateTiles(requests, allocator, evictor)) return copies;
    // What is free is too scattered. Packed afresh, largest first, everything fits.
    for (const SliceRequest& request : requests)
        if (!request.slice->inCube()) request.slice->evict();
    allocateTiles(requests, allocator, evictor);
    return {};
}

} // namespace gnomon
