#pragma once
#include "vrml/timeline.hpp"

#include <gnomon/scene.hpp>

namespace gnomon::vrml {

/// What every part of the step from VRML nodes to scene nodes works with.
struct Stage {
    Scene& scene;
    NodeId root; ///< Holds the file, and owns its materials and animations.
    Document& document;
    Timeline& timeline;
};

} // namespace gnomon::vrml
