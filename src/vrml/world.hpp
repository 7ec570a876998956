#pragma once
#include "vrml/document.hpp"

namespace gnomon::vrml {

/// A file and all that it names, as a graph of VRML97 nodes with no cycles. USE is still sharing.
struct World {
    Nodes roots;
    std::vector<Route> routes; ///< Of every file and PROTO instance. An IS is a route too.
};

/// Parses `source`, and expands its PROTO instances and Inlines.
World readWorld(Source source, Document& document);

} // namespace gnomon::vrml
