#include "plan/mesh_detail.hpp"

#include <algorithm>
#include <meshoptimizer.h>

namespace gnomon {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr std::size_t kFewestIndices = 3 * 8;
// Where topology stops the simplifier, clustering goes on. It ignores seams, so it is only for specks.
constexpr std::size_t kMostIndicesToCluster = std::size_t(3) * 128;
constexpr float kClusteringError = 0.15f;
constexpr std::size_t kMostLevels = 12;
constexpr float kLargestError = 0.3f; // Of the mesh's size.
constexpr float kSnapStep = 0x1p-20f; // Likewise.
// How far an edge is from the arc that it stands for, if that is bent through a radian.
constexpr float kSagOfEdge = 0.125f;

// Exporters leave rounding noise between the two sides of a seam, which hides that they meet.
std::vector<glm::vec3> snapped(const std::vector<glm::vec3>& values, const glm::vec3& origin, float step) {
    std::vector<glm::vec3> result(values.size());
    std::ranges::transform(values, result.begin(), [&](const glm::vec3& value) {
        return glm::vec3(glm::ivec3((value - origin) / step + 0.37f)); // No round number lies on this boundary.
    });
    return result;
}

template <class Value> void addStream(std::vector<meshopt_Stream>& streams, const std::vector<Value>& values) {
    if (!values.empty()) streams.push_back({values.data(), sizeof(Value), sizeof(Value)});
}

// The triangles that have an area, with vertices that agree in every stream merged.
Indices welded(const MeshGeometry& mesh, const std::vector<meshopt_Stream>& streams,
               const std::vector<glm::vec3>& positions) {
    Indices merged(mesh.indices.size());
    meshopt_generateShadowIndexBufferMulti(merged.data(), mesh.indices.data(), merged.size(), positions.size(),
                                           streams.data(), streams.size());
    Indices result;
    for (std::size_t i = 0; i < merged.size(); i += 3) {
        const glm::vec3& a = positions[merged[i]];
        const glm::vec3& b = positions[merged[i + 1]];
        const glm::vec3& c = positions[merged[i + 2]];
        if (a != b && b != c && c != a) result.insert(result.end(), {merged[i], merged[i + 1], merged[i + 2]});
    }
    return result;
}

// Every edge is walked as often one way as the other, and the faces point outward.
bool isClosed(const Indices& indices, const std::vector<glm::vec3>& positions) {
    std::vector<std::uint64_t> forward;
    std::vector<std::uint64_t> backward;
    double volume = 0.0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint64_t from = indices[i + corner];
            const std::uint64_t to = indices[i + (corner + 1) % 3];
            (from < to ? forward : backward).push_back(std::min(from, to) << 32U | std::max(from, to));
        }
        volume += glm::dot(glm::dvec3(positions[indices[i]]),
                           glm::cross(glm::dvec3(positions[indices[i + 1]]), glm::dvec3(positions[indices[i + 2]])));
    }
    if (volume <= 0.0 || forward.size() != backward.size()) return false;
    std::ranges::sort(forward);
    std::ranges::sort(backward);
    return forward == backward;
}

float longestEdge(const Indices& indices, const std::vector<glm::vec3>& positions) {
    float longest = 0.0f;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::size_t next = i % 3 == 2 ? i - 2 : i + 1;
        longest = std::max(longest, glm::distance(positions[indices[i]], positions[indices[next]]));
    }
    return longest;
}

// Each level has about half the triangles of the one before.
std::vector<DetailLevel> appendLevels(Indices level, const std::vector<glm::vec3>& positions, float extent,
                                      Indices& all) {
    std::vector<DetailLevel> levels;
    float error = 0.0f;
    while (!level.empty()) {
        const float sag = levels.empty() ? 0.0f : kSagOfEdge * longestEdge(level, positions) * extent * kSnapStep;
        levels.push_back(
            {std::uint32_t(all.size()), std::uint32_t(level.size()), error * extent, std::max(error * extent, sag)});
        all.resize(all.size() + level.size());
        meshopt_optimizeVertexCacheFifo(&all[levels.back().first], level.data(), level.size(), positions.size(), 16);
        if (level.size() < 2 * kFewestIndices || levels.size() == kMostLevels) break;

        Indices coarser(level.size());
        float added = 0.0f;
        const auto shrinks = [&] { return !coarser.empty() && 5 * coarser.size() <= 4 * level.size(); };
        coarser.resize(meshopt_simplify(coarser.data(), level.data(), level.size(), &positions[0].x, positions.size(),
                                        sizeof(glm::vec3), level.size() / 2, kLargestError, 0, &added));
        if (!shrinks() && level.size() <= kMostIndicesToCluster) {
            coarser.resize(level.size());
            coarser.resize(meshopt_simplifySloppy(coarser.data(), level.data(), level.size(), &positions[0].x,
                                                  positions.size(), sizeof(glm::vec3), level.size() / 2, 1.0f, &added));
            added = std::max(added, kClusteringError);
        }
        if (!shrinks()) break;
        error += added; // The simplifier measures from the level before.
        level = std::move(coarser);
    }
    return levels;
}

} // namespace

MeshDetail simplify(const MeshGeometry& mesh) {
    const glm::vec3 size(mesh.bounds.max - mesh.bounds.min);
    const float extent = std::max({size.x, size.y, size.z});
    if (!std::isnormal(extent * kSnapStep)) return {};
    const std::vector<glm::vec3> positions = snapped(mesh.positions, mesh.bounds.min, extent * kSnapStep);

    MeshDetail detail;
    std::vector<meshopt_Stream> streams;
    addStream(streams, positions);
    const Indices shape = welded(mesh, streams, positions);
    detail.closed = isClosed(shape, positions);
    detail.outline = appendLevels(shape, positions, extent, detail.indices);

    std::vector<glm::vec3> normals = mesh.normals;
    for (glm::vec3& normal : normals) normal = glm::clamp(normal, -1.0f, 1.0f);
    normals = snapped(normals, glm::vec3(-1.0f), 0x1p-10f);
    addStream(streams, normals);
    addStream(streams, mesh.colors);
    for (const auto& uvs : mesh.uvSets) addStream(streams, uvs);
    const Indices surface = welded(mesh, streams, positions);
    detail.surface = surface == shape ? detail.outline : appendLevels(surface, positions, extent, detail.indices);
    return detail;
}

} // namespace gnomon
