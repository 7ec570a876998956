#pragma once
#include <gnomon/image.hpp>

namespace gnomon {

/// The levels that shaders/lib/environment.glsl reads, laid out as shared/layout.h says. `panorama` is
/// equirectangular, with +Y at the top and +X in the middle.
HdrImage prefilterEnvironment(const HdrImage& panorama);

} // namespace gnomon
