#pragma once
#include "vrml/materials.hpp"
#include "vrml/meshes.hpp"

namespace gnomon::vrml {

/// A Shape's geometry node, or null if it has none that can be drawn.
const Node* geometryOf(const Node& shape);

/// Turns Shape nodes into the scene's shapes.
class Shapes {
public:
    Shapes(Stage& stage, Pictures& pictures) : stage_(stage), pictures_(pictures), meshes_(stage), materials_(stage) {}

    void place(const Node& shape, NodeId holder);

private:
    Look lookOf(const Node& shape, const Node& geometry);

    Stage& stage_;
    Pictures& pictures_;
    Meshes meshes_;
    Materials materials_;
};

} // namespace gnomon::vrml
