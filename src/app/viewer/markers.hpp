#pragma once
#include "app/viewer/workspace.hpp"

namespace gnomon::app {

/// Outlines the selection's bounds on the picture.
void outlineSelection(const Workspace& workspace);

/// Puts a dot on each lamp, which a click selects and a drag moves across the picture.
void layOutLampHandles(Workspace& workspace);

} // namespace gnomon::app
