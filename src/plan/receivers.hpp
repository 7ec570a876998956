#pragma once
#include "plan/eye.hpp"

#include <span>

namespace gnomon {

/// The part of the view that a block of pixels sees between two depths. Lengths are in view space.
struct Beam {
    glm::vec3 origin;     ///< Of its middle ray, at depth 0.
    glm::vec3 direction;  ///< For each metre of depth.
    glm::vec2 halfWidth;  ///< At depth 0.
    glm::vec2 halfSpread; ///< For each metre of depth.
    float near;
    float far;

    [[nodiscard]] bool empty() const { return near > far; }
    [[nodiscard]] glm::vec3 at(float depth) const { return origin + direction * depth; }
    [[nodiscard]] glm::vec2 halfSize(float depth) const { return halfWidth + halfSpread * depth; }
};

/// Where the visible surfaces are: a depth range for each tile of the picture, and a pyramid of larger
/// tiles above them. Lights are listed, and shadows drawn and sized, for these alone.
class Receivers {
public:
    /// `depths` has each tile's nearest and farthest depth, the first greater if it is empty. `seeThrough`
    /// adds surfaces that the depth buffer lacks.
    Receivers(const Eye& eye, int tilePixels, std::vector<glm::vec2> depths, std::span<const Bounds> seeThrough);

    static glm::ivec2 tileCount(glm::ivec2 pixels, int tilePixels) { return (pixels + tilePixels - 1) / tilePixels; }

    [[nodiscard]] const Eye& eye() const { return eye_; }
    [[nodiscard]] int tilePixels() const { return tilePixels_; }
    /// Level 0 is the tiles; the top level has one beam.
    [[nodiscard]] int top() const { return int(levels_.size()) - 1; }
    [[nodiscard]] glm::ivec2 count(int level) const { return levels_[std::size_t(level)].count; }
    [[nodiscard]] bool empty() const { return beam(top(), {0, 0}).empty(); }

    [[nodiscard]] Beam beam(int level, glm::ivec2 at) const {
        const Level& row = levels_[std::size_t(level)];
        const glm::vec2 depths = row.depths[std::size_t(at.y) * std::size_t(row.count.x) + std::size_t(at.x)];
        const glm::vec2 middle = corner_ + glm::vec2(2 * at + 1) * row.half;
        if (eye_.orthographic) return {{middle, 0.0f}, {0.0f, 0.0f, -1.0f}, row.half, {0.0f, 0.0f}, depths.x, depths.y};
        return {glm::vec3(0.0f), {middle, -1.0f}, {0.0f, 0.0f}, row.half, depths.x, depths.y};
    }

    /// Calls `visit` with each tile's beam that is not empty.
    template <class Visit> void forEachTile(const Visit& visit) const {
        for (int y = 0; y < count(0).y; ++y) {
            for (int x = 0; x < count(0).x; ++x)
                if (const Beam tile = beam(0, {x, y}); !tile.empty()) visit(tile);
        }
    }

private:
    struct Level {
        glm::ivec2 count;
        glm::vec2 half; ///< Of a tile's size, in `Eye::pixelStep`'s units.
        std::vector<glm::vec2> depths;
    };

    void include(const Bounds& box);

    Eye eye_;
    glm::vec2 corner_;
    int tilePixels_;
    std::vector<Level> levels_;
};

} // namespace gnomon
