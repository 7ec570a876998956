#pragma once
#include "scene/survey.hpp"

#include <gnomon/framing.hpp>

namespace gnomon {

/// The unit vector at those angles, in degrees, as `Framing` measures them.
glm::dvec3 compassDirection(double azimuth, double elevation, UpAxis up);

/// `frameScene`, for shapes that have been surveyed already. `shape` is the picture's width / height.
View frameOutline(const Survey& survey, double shape, const Framing& framing);

} // namespace gnomon
