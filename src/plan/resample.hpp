#pragma once
#include <algorithm>
#include <glm/common.hpp>
#include <gnomon/image.hpp>
#include <type_traits>

namespace gnomon {

/// `image` at half its size, rounded up.
template <class Pixel> Raster<Pixel> halved(const Raster<Pixel>& image) {
    constexpr float kRounding = std::is_integral_v<typename Pixel::value_type> ? 0.5f : 0.0f;
    Raster<Pixel> half((image.width + 1) / 2, (image.height + 1) / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            glm::vec4 sum(0.0f);
            for (int i = 0; i < 4; ++i) {
                sum += glm::vec4(
                    image.at(std::min(2 * x + i % 2, image.width - 1), std::min(2 * y + i / 2, image.height - 1)));
            }
            half.at(x, y) = Pixel(0.25f * sum + kRounding);
        }
    }
    return half;
}

/// `image`, halved until neither side is longer than `longestSide`.
template <class Pixel> Raster<Pixel> fitted(const Raster<Pixel>& image, int longestSide) {
    return std::max(image.width, image.height) > longestSide ? fitted(halved(image), longestSide) : image;
}

} // namespace gnomon
