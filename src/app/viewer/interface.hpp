#pragma once
#include "app/viewer/panels.hpp"

namespace gnomon::app {

/// Everything that is drawn over the picture.
class Interface {
public:
    void layOut(Workspace& workspace);

private:
    void layOutPanel(Workspace& workspace, float top, float bottom);

    TreePanel tree_;
    SettingsPanel settings_;
};

} // namespace gnomon::app
