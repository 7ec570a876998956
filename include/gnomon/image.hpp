#pragma once
#include <cstddef>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace gnomon {

/// A rectangle of pixels, row by row from the top left.
template <class Pixel> struct Raster {
    int width = 0;             ///< Pixels.
    int height = 0;            ///< Pixels.
    std::vector<Pixel> pixels; ///< `width * height` of them.

    Raster() = default;
    /// A raster filled with one value.
    Raster(int columns, int rows, const Pixel& fill = Pixel(0))
        : width(columns), height(rows), pixels(std::size_t(columns) * std::size_t(rows), fill) {}

    /// The pixel in column `x` of row `y`. Not range checked.
    [[nodiscard]] Pixel& at(int x, int y) { return pixels[std::size_t(y) * std::size_t(width) + std::size_t(x)]; }
    /// The pixel in column `x` of row `y`. Not range checked.
    [[nodiscard]] const Pixel& at(int x, int y) const {
        return pixels[std::size_t(y) * std::size_t(width) + std::size_t(x)];
    }
    bool operator==(const Raster&) const = default;
};

using Image = Raster<glm::u8vec4>;  ///< 8-bit RGBA with straight alpha. Colours are sRGB.
using HdrImage = Raster<glm::vec4>; ///< Linear RGBA with straight alpha.

} // namespace gnomon
