#pragma once
#include <gnomon/error.hpp>
#include <gnomon/image.hpp>

namespace gnomon {

/// Encoders trust a raster's size, and no format can hold an empty one.
template <class Pixel> void requireFilled(const Raster<Pixel>& raster) {
    if (raster.width <= 0 || raster.height <= 0 ||
        raster.pixels.size() != std::size_t(raster.width) * std::size_t(raster.height)) {
        throw UsageError("the picture to save is empty, or does not have width * height pixels");
    }
}

} // namespace gnomon
