#pragma once
#include "gltf/accessors.hpp"

#include <gnomon/mesh.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon::gltf {

/// What a stream of per-vertex data is for.
enum class Semantic { position, normal, tangent, color, uv, joints, weights, morphPosition, morphNormal, morphTangent };

/// One attribute of a primitive or of one of its morph targets.
struct Stream {
    Semantic semantic;
    std::size_t set; ///< Which UV set, set of influences or morph target.
    Accessor accessor;
    int dracoId = -1; ///< Its attribute in the compressed data, if it is there.
};

/// A primitive's drawing mode, by its OpenGL value.
enum class Mode { points, lines, lineLoop, lineStrip, triangles, triangleStrip, triangleFan };

/// All that a mesh is made from. Building it needs neither the document nor the load's context.
struct MeshSource {
    std::string path; ///< Of the primitive, for messages.
    Mode mode = Mode::triangles;
    std::vector<Stream> streams{}; ///< Positions first.
    Accessor indices{};            ///< Its `index` is -1 if there are none.
    std::size_t morphTargets = 0;
    std::string_view draco{};
};

/// A primitive's geometry.
struct BuiltMesh {
    Mesh mesh{};                  ///< Null if it has nothing to draw.
    std::size_t jointsNeeded = 0; ///< One more than the highest joint that has weight.
    std::vector<int> repaired{};  ///< Accessors that held numbers that were not finite.
};

/// Decompresses, converts and checks. Throws `Malformed`. It may run on any thread.
BuiltMesh buildMesh(MeshSource source);

} // namespace gnomon::gltf
