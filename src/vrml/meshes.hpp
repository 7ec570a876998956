#pragma once
#include "vrml/primitives.hpp"
#include "vrml/stage.hpp"
#include "vrml/typesetter.hpp"

#include <map>

namespace gnomon::vrml {

/// The attributes that a material reads. Others are left out of the mesh, so that more corners share a vertex.
struct MeshNeeds {
    bool normals = false;
    bool colors = false;
    bool uvs = false;
    auto operator<=>(const MeshNeeds&) const = default;
};

/// A geometry node as the scene draws it.
struct BuiltMesh {
    Mesh mesh{};    ///< Null if there is nothing to draw.
    Motion morph{}; ///< If it has a track, the mesh has a morph target for each of its keys.
};

/// The meshes of one load, each built once.
class Meshes {
public:
    explicit Meshes(Stage& stage) : stage_(stage), typesetter_(stage.document) {}

    /// Throws `FileError` for an index that names no point.
    const BuiltMesh& of(const Node& geometry, const MeshNeeds& needs);

private:
    Stage& stage_;
    Typesetter typesetter_;
    std::map<Primitive, BuiltMesh> primitives_;
    std::map<std::pair<const Node*, MeshNeeds>, BuiltMesh> others_;
};

/// The node in a field of a geometry node, or null if it has no such field or another type of node there.
const Node* partOf(const Node& geometry, std::string_view field, std::string_view typeName);

} // namespace gnomon::vrml
