#include "plan/tile_allocator.hpp"

#include <algorithm>
#include <array>

namespace gnomon {
namespace {

std::array<std::tuple<int, int, int>, 4> quarters(int layer, int y, int x, int half) {
    return {{{layer, y, x}, {layer, y, x + half}, {layer, y + half, x}, {layer, y + half, x + half}}};
}

} // namespace

TileLease::~TileLease() {
    if (owner_ != nullptr) owner_->release(*this);
}

TileLease TileAllocator::allocate(int size) {
    int found = size;
    while (found <= layerSize_ && free_[found].empty()) found *= 2;
    if (found > layerSize_) {
        if (layers_ == mostLayers_ || size > layerSize_) return {};
        found = layerSize_;
        free_[found].emplace(layers_++, 0, 0);
    }
    const auto [layer, y, x] = free_[found].extract(free_[found].begin()).value();
    for (int half = found / 2; half >= size; half /= 2) {
        const auto parts = quarters(layer, y, x, half);
        free_[half].insert(parts.begin() + 1, parts.end());
    }
    used_ += std::int64_t(size) * size;
    return {*this, {{0, layer}, {x, y}, size}};
}

void TileAllocator::release(const Tile& given) {
    used_ -= std::int64_t(given.size) * given.size;
    for (Tile tile = given;; tile.size *= 2) {
        std::set<Place>& peers = free_[tile.size];
        peers.emplace(tile.layer.index, tile.origin.y, tile.origin.x);
        tile.origin -= tile.origin % (2 * tile.size);
        const auto buddies = quarters(tile.layer.index, tile.origin.y, tile.origin.x, tile.size);
        if (!std::ranges::all_of(buddies, [&](const Place& place) { return peers.contains(place); })) return;
        for (const Place& place : buddies) peers.erase(place);
    }
}

} // namespace gnomon
