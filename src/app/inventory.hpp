#pragma once
#include "app/json.hpp"
#include "app/scene_options.hpp"

namespace gnomon::app {

/// What a scene holds: counts, bounds, and its lights, cameras, animations and files.
Json inventoryOf(const LoadedScene& loaded);

} // namespace gnomon::app
