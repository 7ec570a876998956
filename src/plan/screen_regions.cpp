#include "plan/screen_regions.hpp"

#include <algorithm>

namespace gnomon {
namespace {

// Each rectangle is a draw, so they are made of blocks of this many pixels a side.
constexpr int kBlockPixels = 32;

// Adds a run of blocks, to the rectangle that it continues if there is one.
void addRun(std::vector<Rect>& rects, const Rect& run) {
    const auto below = std::ranges::find_if(rects, [&](const Rect& rect) {
        return rect.max.y == run.min.y && rect.min.x == run.min.x && rect.max.x == run.max.x;
    });
    if (below == rects.end()) {
        rects.push_back(run);
    } else {
        below->max.y = run.max.y;
    }
}

} // namespace

ScreenRegions::ScreenRegions(const Receivers& receivers, const LightRecords& lights) {
    const int tilesEach = std::max(kBlockPixels / receivers.tilePixels(), 1);
    const glm::ivec2 tiles = receivers.count(0);
    const auto kindAt = [&](glm::ivec2 first) {
        const glm::ivec2 end = glm::min(first + tilesEach, tiles);
        std::vector<Rect>* kind = &empty;
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                if (lights.hasLamps(std::size_t(y) * std::size_t(tiles.x) + std::size_t(x))) return &withLamps;
                if (!receivers.beam(0, {x, y}).empty()) kind = &withoutLamps;
            }
        }
        return kind;
    };
    for (int y = 0; y < tiles.y; y += tilesEach) {
        for (int x = 0; x < tiles.x;) {
            const glm::ivec2 start(x, y);
            std::vector<Rect>* kind = kindAt(start);
            while (x < tiles.x && kindAt({x, y}) == kind) x += tilesEach;
            addRun(*kind, {start * receivers.tilePixels(), glm::ivec2(x, y + tilesEach) * receivers.tilePixels()});
        }
    }
}

} // namespace gnomon
