#pragma once
#include "vrml/document.hpp"

namespace gnomon::vrml {

/// The VRML97 nodes that draw what a VRML 1.0 file does. There, a node sets state for all that follow it.
Nodes translateVrml1(const Nodes& roots, Document& document);

} // namespace gnomon::vrml
