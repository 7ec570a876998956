#pragma once
#include "scene/survey.hpp"

#include <gnomon/settings.hpp>

namespace gnomon {

/// The exposure at which the well-lit part of the scene, were it white, would show as white. Shadows are
/// ignored. The scene is at time 0, which `survey` describes; if its lights are animated it is left at another.
float meterExposure(Scene& scene, const Survey& survey, UpAxis up);

} // namespace gnomon
