#pragma once
#include "scene/survey.hpp"

namespace gnomon {

/// True if shapes that cast shadows hide most of the sky from `eye`: a room, a sky dome or a sky box.
bool isShutIn(const Survey& survey, const glm::dvec3& eye, const glm::dvec3& up);

} // namespace gnomon
