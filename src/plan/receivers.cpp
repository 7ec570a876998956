#include "plan/receivers.hpp"

#include <glm/matrix.hpp>

namespace gnomon {
namespace {

void widen(glm::vec2& range, const glm::vec2& other) {
    range = {std::min(range.x, other.x), std::max(range.y, other.y)};
}

} // namespace

Receivers::Receivers(const Eye& eye, int tilePixels, std::vector<glm::vec2> depths, std::span<const Bounds> seeThrough)
    : eye_(eye), corner_(eye.corner), tilePixels_(tilePixels) {
    levels_.push_back({tileCount(eye.size, tilePixels), 0.5 * tilePixels * eye.pixelStep, std::move(depths)});
    for (const Bounds& box : seeThrough) include(box);

    while (levels_.back().count != glm::ivec2(1)) {
        const Level& fine = levels_.back();
        Level coarse{(fine.count + 1) / 2, 2.0f * fine.half, {}};
        coarse.depths.assign(std::size_t(coarse.count.x) * std::size_t(coarse.count.y),
                             {std::numeric_limits<float>::max(), 0.0f});
        auto range = fine.depths.begin();
        for (int y = 0; y < fine.count.y; ++y) {
            for (int x = 0; x < fine.count.x; ++x)
                widen(coarse.depths[std::size_t(y / 2) * std::size_t(coarse.count.x) + std::size_t(x / 2)], *range++);
        }
        levels_.push_back(std::move(coarse));
    }
}

void Receivers::include(const Bounds& box) {
    const Bounds seen =
        Bounds{box.min - eye_.position, box.max - eye_.position}.transformed(glm::dmat4(glm::transpose(eye_.axes)));
    const glm::dvec2 depths(std::max(-seen.max.z, eye_.near), std::min(-seen.min.z, eye_.far));
    if (depths.x > depths.y) return;
    const glm::dvec2 divisors = eye_.orthographic ? glm::dvec2(1.0) : depths;
    Level& tiles = levels_.front();
    const auto tileAt = [&](const glm::dvec2& point) {
        return glm::ivec2(glm::clamp((point - eye_.corner) / glm::dvec2(2.0f * tiles.half), glm::dvec2(0.0),
                                     glm::dvec2(tiles.count - 1)));
    };
    const glm::ivec2 low = tileAt(glm::min(glm::dvec2(seen.min) / divisors.x, glm::dvec2(seen.min) / divisors.y));
    const glm::ivec2 high = tileAt(glm::max(glm::dvec2(seen.max) / divisors.x, glm::dvec2(seen.max) / divisors.y));
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x)
            widen(tiles.depths[std::size_t(y) * std::size_t(tiles.count.x) + std::size_t(x)], depths);
    }
}

} // namespace gnomon
