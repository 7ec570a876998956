#include "scene/valid.hpp"

#include <algorithm>
#include <gnomon/error.hpp>
#include <gnomon/mesh.hpp>
#include <numeric>

namespace gnomon {
namespace {

void requirePerVertex(const char* what, std::size_t count, std::size_t vertices) {
    if (count == vertices) return;
    throw UsageError(std::string(what) + " has " + std::to_string(count) + " entries for " + std::to_string(vertices) +
                     " vertices");
}

template <class Vertex> void checkOptional(const char* what, const std::vector<Vertex>& array, std::size_t vertices) {
    if (!array.empty()) requirePerVertex(what, array.size(), vertices);
    requireFinite(what, array);
}

void checkVertices(const MeshData& mesh) {
    const std::size_t count = mesh.positions.size();
    if (count > std::numeric_limits<std::uint32_t>::max())
        throw UsageError("a mesh has more vertices than 32 bits count");
    requireFinite("a mesh's list of positions", mesh.positions);
    checkOptional("a mesh's list of normals", mesh.normals, count);
    checkOptional("a mesh's list of tangents", mesh.tangents, count);
    checkOptional("a mesh's list of colours", mesh.colors, count);
    if (mesh.uvSets.size() > kMaxUvSets) {
        throw UsageError("a mesh has more than " + std::to_string(kMaxUvSets) + " UV sets");
    }
    for (const auto& set : mesh.uvSets) checkOptional("a mesh's UV set", set, count);
    for (const MorphTarget& target : mesh.morphTargets) {
        for (const auto* offsets : {&target.positions, &target.normals, &target.tangents}) {
            checkOptional("a mesh's morph target", *offsets, count);
        }
    }
    for (const JointInfluences& set : mesh.influences) {
        requirePerVertex("a mesh's list of joints", set.joints.size(), count);
        requirePerVertex("a mesh's list of joint weights", set.weights.size(), count);
        requireFinite("a mesh's list of joint weights", set.weights);
    }
}

void completeIndices(MeshData& mesh) {
    if (mesh.indices.empty()) {
        mesh.indices.resize(mesh.positions.size());
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    } else if (const std::uint32_t highest = std::ranges::max(mesh.indices); highest >= mesh.positions.size()) {
        throw UsageError("a mesh has index " + std::to_string(highest) + " but only " +
                         std::to_string(mesh.positions.size()) + " vertices");
    }
    if ((mesh.topology == Topology::triangles && mesh.indices.size() % 3 != 0) ||
        (mesh.topology == Topology::lines && mesh.indices.size() % 2 != 0)) {
        throw UsageError("a mesh's " + std::to_string(mesh.indices.size()) + " indices end within a triangle or line");
    }
}

/// Rounded weights that miss 1 by a little would pull a vertex towards the origin.
void normaliseWeights(MeshData& mesh) {
    if (mesh.influences.empty()) return;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        float sum = 0.0f;
        for (JointInfluences& set : mesh.influences) {
            set.weights[vertex] = glm::max(set.weights[vertex], 0.0f);
            sum += glm::dot(set.weights[vertex], glm::vec4(1.0f));
        }
        if (sum == 0.0f) continue;
        for (JointInfluences& set : mesh.influences) set.weights[vertex] /= sum;
    }
}

} // namespace

Mesh makeMesh(MeshData data) {
    checkVertices(data);
    completeIndices(data);
    normaliseWeights(data);
    Bounds bounds;
    for (const glm::vec3& position : data.positions) bounds.add(position);
    return std::make_shared<const MeshGeometry>(MeshGeometry{std::move(data), bounds});
}

} // namespace gnomon
