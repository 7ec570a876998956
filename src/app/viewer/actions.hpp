#pragma once
#include "app/viewer/workspace.hpp"

namespace gnomon::app {

/// Saves what `gnomon render` would, under a new name in the working directory, and prints the name.
void saveScreenshot(Workspace& workspace);

/// Puts the command that renders this picture on the clipboard, and prints it.
void copyRenderCommand(Workspace& workspace);

/// Opens a panel, or closes it if it is open.
void togglePanel(Workspace& workspace, Panel panel);

/// Every key that applies now, in the order of the key list.
std::vector<Shortcut> shortcutsOf(const Workspace& workspace);

} // namespace gnomon::app
