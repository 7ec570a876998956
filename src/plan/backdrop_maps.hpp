#pragma once
#include <gnomon/atmosphere.hpp>

namespace gnomon {

/// A backdrop's sky with its ground over it, as one row of `kSkyTexels`.
Image skyGradient(const Backdrop& backdrop);

/// A backdrop's six images in one.
struct PanoramaSheet {
    Image image;                      ///< Empty if it has none.
    std::array<glm::vec4, 6> sides{}; ///< Corner and size of each, in texels. A missing one is a clear texel.
};

/// Sides are halved until the sheet is no larger than `longestSide`.
PanoramaSheet panoramaSheet(const Backdrop& backdrop, int longestSide);

} // namespace gnomon
