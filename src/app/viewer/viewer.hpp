#pragma once
#include "app/viewer/workspace.hpp"

namespace gnomon::app {

/// Shows a window until the user closes it. Throws `window::NoDisplay`, or what the first load throws.
void runViewer(ViewerSetup setup);

} // namespace gnomon::app
