#pragma once
#include <cstdint>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <gnomon/bounds.hpp>
#include <memory>
#include <vector>

namespace gnomon {

/// What a mesh's indices make. Only triangles cast shadows.
enum class Topology { triangles, lines, points };

/// Offsets that a morph weight of 1 adds to each vertex. Each array is empty or has one per vertex.
struct MorphTarget {
    std::vector<glm::vec3> positions; ///< Metres.
    std::vector<glm::vec3> normals;   ///< Added before normalising.
    std::vector<glm::vec3> tangents;  ///< Added before normalising.
};

/// Four joints that move each vertex.
struct JointInfluences {
    std::vector<glm::u16vec4> joints; ///< Indices into `Skin::joints`.
    std::vector<glm::vec4> weights;   ///< Over all of a mesh's sets, they sum to 1.
};

/// The most UV sets that a mesh may have.
constexpr int kMaxUvSets = 4;

/// Geometry to give to `makeMesh`. Every vertex array is empty or as long as `positions`.
struct MeshData {
    Topology topology = Topology::triangles;    ///< Front faces are counter-clockwise.
    std::vector<glm::vec3> positions;           ///< Metres.
    std::vector<glm::vec3> normals;             ///< Without them triangles are flat, lines and points unlit.
    std::vector<glm::vec4> tangents;            ///< As in glTF. Without them they follow the UVs.
    std::vector<glm::vec4> colors;              ///< Multiply the base colour, in the same space.
    std::vector<std::vector<glm::vec2>> uvSets; ///< (0, 0) is an image's top left.
    std::vector<std::uint32_t> indices;         ///< Empty takes the vertices in order.
    std::vector<MorphTarget> morphTargets;      ///< Mixed by `Scene::setMorphWeights`.
    std::vector<JointInfluences> influences;    ///< Used on a node that has a `Skin`.
};

/// Checked, immutable geometry, shared between shapes and scenes. Its `indices` are always filled in.
struct MeshGeometry : MeshData {
    Bounds bounds; ///< Around `positions`.
};

/// Shapes that share a `Mesh` are drawn as instances.
using Mesh = std::shared_ptr<const MeshGeometry>;

/// Checks lengths, indices and finiteness, and throws `UsageError` if they are wrong.
Mesh makeMesh(MeshData data);

/// A box of `size` metres around the origin, with normals and UVs.
Mesh boxMesh(const glm::vec3& size = glm::vec3(1.0f));
/// A sphere of `radius` metres around the origin, with `sides` segments around its equator.
Mesh sphereMesh(float radius = 0.5f, int sides = 48);
/// A capped cylinder around the Y axis, centred on the origin. Metres.
Mesh cylinderMesh(float radius = 0.5f, float height = 1.0f, int sides = 48);
/// A rectangle of `size` metres in the XZ plane, facing +Y.
Mesh planeMesh(const glm::vec2& size = glm::vec2(1.0f));

} // namespace gnomon
