#pragma once
#include "plan/cell_mask.hpp"
#include "plan/light_records.hpp"

namespace gnomon {

/// The picture in rectangles of pixels, sorted by how much of the lighting shader they need. llvmpipe pays
/// for every line of a shader at every pixel, so each kind gets a shader of its own.
struct ScreenRegions {
    ScreenRegions(const Receivers& receivers, const LightRecords& lights);

    std::vector<Rect> empty;        ///< Only the background shows.
    std::vector<Rect> withoutLamps; ///< No lamp reaches these.
    std::vector<Rect> withLamps;
};

} // namespace gnomon
