#pragma once
#include "vrml/node.hpp"

#include <gnomon/mesh.hpp>

namespace gnomon::vrml {

/// A Box, Cone, Cylinder or Sphere, apart from its size. All that are equal share one mesh, and so one draw.
struct Primitive {
    Kind kind = Kind::box;
    bool side = true;
    bool bottom = true;
    bool top = true;
    auto operator<=>(const Primitive&) const = default;
};

/// Nothing for any other node.
std::optional<Primitive> primitiveOf(const Node& geometry);

/// The mesh that spans -1 to 1 on every axis.
MeshData unitMesh(const Primitive& primitive);

/// What scales the unit mesh to the node's size.
glm::dvec3 primitiveScale(const Node& geometry);

} // namespace gnomon::vrml
