#pragma once
#include "app/viewer/workspace.hpp"

namespace gnomon::app {

/// The buttons along the top. Returns the first row of pixels below them.
float layOutToolbar(Workspace& workspace);

/// The timeline, and a demo's switches, along the bottom. Returns the last row of pixels above them.
float layOutTimeline(Workspace& workspace);

} // namespace gnomon::app
