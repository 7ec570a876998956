#include "plan/backdrop_maps.hpp"

#include "plan/resample.hpp"
#include "shared/layout.h"

#include <cmath>
#include <glm/vec2.hpp>
#include <numbers>
#include <span>

namespace gnomon {
namespace {

// The colour at `angle` from a gradient's pole. None beyond its last angle.
std::optional<glm::vec3> gradientAt(std::span<const glm::vec3> colors, std::span<const float> angles, float angle) {
    if (colors.empty()) return std::nullopt;
    angles = angles.first(std::min(angles.size(), colors.size() - 1));
    const auto next = std::size_t(std::ranges::upper_bound(angles, angle) - angles.begin());
    if (next == angles.size()) return std::nullopt;
    const float from = next > 0 ? angles[next - 1] : 0.0f;
    return glm::mix(colors[next], colors[next + 1], (angle - from) / (angles[next] - from));
}

} // namespace

Image skyGradient(const Backdrop& backdrop) {
    const glm::vec3 lowestSky = backdrop.skyColors.empty() ? glm::vec3(0.0f) : backdrop.skyColors.back();
    Image row(kSkyTexels, 1);
    for (int x = 0; x < kSkyTexels; ++x) {
        const float height = 1.0f - 2.0f * (float(x) + 0.5f) / kSkyTexels;
        const float fromZenith = std::atan2(1.0f - std::abs(height), height);
        const glm::vec3 sky = gradientAt(backdrop.skyColors, backdrop.skyAngles, fromZenith).value_or(lowestSky);
        const glm::vec3 color =
            gradientAt(backdrop.groundColors, backdrop.groundAngles, std::numbers::pi_v<float> - fromZenith)
                .value_or(sky);
        row.at(x, 0) = glm::vec4(glm::clamp(color, 0.0f, 1.0f), 1.0f) * 255.0f + 0.5f;
    }
    return row;
}

PanoramaSheet panoramaSheet(const Backdrop& backdrop, int longestSide) {
    std::array<Image, 6> sides;
    glm::ivec2 cell(0);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (const auto& image = backdrop.panorama.at(i)) sides.at(i) = fitted(*image, longestSide / 3);
        cell = glm::max(cell, glm::ivec2(sides.at(i).width, sides.at(i).height));
    }
    PanoramaSheet sheet{Image(3 * cell.x, 2 * cell.y)};
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const Image& side = sides.at(i);
        const glm::ivec2 corner = glm::ivec2(i % 3, i / 3) * cell;
        for (int y = 0; y < side.height; ++y)
            for (int x = 0; x < side.width; ++x) sheet.image.at(corner.x + x, corner.y + y) = side.at(x, y);
        sheet.sides.at(i) = glm::vec4(corner, glm::max(glm::ivec2(side.width, side.height), 1));
    }
    return sheet;
}

} // namespace gnomon
