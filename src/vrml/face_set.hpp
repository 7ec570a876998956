#pragma once
#include "vrml/polygons.hpp"

#include <gnomon/mesh.hpp>

namespace gnomon::vrml {

/// Colours, normals or texture coordinates, and how they are bound to corners.
struct Binding {
    std::span<const float> values{}; ///< Empty if there are none.
    std::span<const std::int32_t> indices{};
    bool perVertex = true;

    /// Which of `values` a corner has; negative if `indices` is too short.
    [[nodiscard]] std::int32_t at(std::span<const std::int32_t> coordIndex, std::uint32_t run,
                                  std::uint32_t corner) const {
        if (indices.empty()) return perVertex ? coordIndex[corner] : std::int32_t(run);
        const std::uint32_t position = perVertex ? corner : run;
        return position < indices.size() ? indices[position] : -1;
    }
};

/// The points and normals at one key of an animation. Empty ones stay as they are.
struct MorphKey {
    std::span<const float> points{};
    std::span<const float> normals{};
};

/// An IndexedFaceSet or IndexedLineSet, or what reduces to one. Every index is in range.
struct IndexedSet {
    std::span<const float> points{};
    std::span<const std::int32_t> coordIndex{};
    std::vector<Run> runs{};
    Binding colors{};
    Binding normals{};
    Binding uvs{};
    std::vector<MorphKey> morphKeys{};
    bool ccw = true;
    bool convex = true;
    double creaseAngle = 0.0; ///< With 0 and no `normals` the mesh has none, and so is drawn flat.
};

/// A mesh, and whether some face had to be drawn as if it were convex.
struct FaceMesh {
    MeshData data;
    bool tangled = false;
};

/// Corners that agree in everything become one vertex.
FaceMesh meshOfFaces(const IndexedSet& set);
MeshData meshOfLines(const IndexedSet& set);
/// One point for each corner.
MeshData meshOfPoints(const IndexedSet& set);

/// VRML's texture coordinates start at an image's bottom left, and a mesh's at its top left.
inline glm::vec2 uvFromSt(const glm::vec2& st) {
    return {st.x, 1.0f - st.y};
}

/// The standard's texture coordinates for a face set that gives none: S along the longest side of its box, and T
/// along the next.
std::vector<glm::vec2> boxMappedUvs(std::span<const glm::vec3> positions);

} // namespace gnomon::vrml
