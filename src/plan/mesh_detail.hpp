#pragma once
#include <gnomon/mesh.hpp>

namespace gnomon {

/// A run of `MeshDetail::indices`.
struct DetailLevel {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float error = 0.0f;     ///< How far it may stray from the mesh, in the mesh's units.
    float bentError = 0.0f; ///< The same once a skin or a morph has moved the vertices that it skips.
};

/// Cheaper ways to draw a mesh, over its own vertices. Levels go from fine to coarse.
struct MeshDetail {
    std::vector<std::uint32_t> indices;
    std::vector<DetailLevel> surface; ///< These keep the seams of normals and UVs.
    std::vector<DetailLevel> outline; ///< These keep only the shape, which is all that a shadow needs.
    bool closed = false;              ///< From outside, no back face can be seen.
};

/// For a mesh of triangles.
MeshDetail simplify(const MeshGeometry& mesh);

} // namespace gnomon
