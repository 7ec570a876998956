#include "gltf/mesh_build.hpp"

#include "gltf/draco.hpp"
#include "gltf/faults.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gnomon::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;

Indices readIndices(const MeshSource& source, std::size_t vertexCount) {
    if (source.indices.index < 0 && source.indices.data == nullptr) {
        Indices inOrder(vertexCount);
        std::iota(inOrder.begin(), inOrder.end(), 0U);
        return inOrder;
    }
    Indices indices = read<std::uint32_t, std::uint32_t>(source.indices);
    const std::uint32_t highest = indices.empty() ? 0 : std::ranges::max(indices);
    if (highest >= vertexCount && !indices.empty()) {
        fail("{}.indices: vertex index {} is out of range; the primitive has {} vertices", source.path, highest,
             vertexCount);
    }
    return indices;
}

/// Renumbers `indices` from 0 with no gaps, and returns the vertices that they named.
Indices compact(Indices& indices) {
    Indices used = indices;
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (std::uint32_t& index : indices) index = std::uint32_t(std::ranges::lower_bound(used, index) - used.begin());
    return used;
}

/// The same shapes as whole, separate lines or triangles.
Indices asList(Mode mode, Indices indices) {
    const std::size_t count = indices.size();
    Indices list;
    switch (mode) {
    case Mode::points: return indices;
    case Mode::lines: indices.resize(count - count % 2); return indices;
    case Mode::triangles: indices.resize(count - count % 3); return indices;
    case Mode::lineLoop:
    case Mode::lineStrip:
        for (std::size_t i = 1; i < count; ++i) list.insert(list.end(), {indices[i - 1], indices[i]});
        if (mode == Mode::lineLoop && count > 1) list.insert(list.end(), {indices.back(), indices.front()});
        break;
    case Mode::triangleStrip:
        for (std::size_t i = 0; i + 2 < count; ++i) {
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        }
        break;
    case Mode::triangleFan:
        for (std::size_t i = 2; i < count; ++i) list.insert(list.end(), {indices[i - 1], indices[i], indices[0]});
        break;
    }
    return list;
}

Topology topologyOf(Mode mode) {
    if (mode == Mode::points) return Topology::points;
    return mode < Mode::triangles ? Topology::lines : Topology::triangles;
}

/// Reads the streams of one primitive into a mesh.
class StreamReader {
public:
    StreamReader(MeshData& mesh, Picks picks, std::vector<int>& repaired)
        : mesh_(mesh), picks_(picks), repaired_(repaired) {}

    void read(const Stream& stream) {
        const Accessor& from = stream.accessor;
        switch (stream.semantic) {
        case Semantic::position: mesh_.positions = readFinite<glm::vec3>(from, picks_); break;
        case Semantic::normal: mesh_.normals = repaired<glm::vec3>(from); break;
        case Semantic::tangent: mesh_.tangents = repaired(from, glm::vec4(0, 0, 0, 1)); break;
        case Semantic::color: mesh_.colors = repaired(asFractions(from), glm::vec4(0, 0, 0, 1)); break;
        case Semantic::uv: slot(mesh_.uvSets, stream) = repaired<glm::vec2>(from); break;
        case Semantic::joints:
            slot(mesh_.influences, stream).joints = gltf::read<glm::u16vec4, std::uint16_t>(from, picks_);
            break;
        case Semantic::weights: slot(mesh_.influences, stream).weights = repaired<glm::vec4>(from); break;
        case Semantic::morphPosition: target(stream).positions = readFinite<glm::vec3>(from, picks_); break;
        case Semantic::morphNormal: target(stream).normals = repaired<glm::vec3>(from); break;
        case Semantic::morphTangent: target(stream).tangents = repaired<glm::vec3>(from); break;
        }
    }

private:
    template <class Set> static Set& slot(std::vector<Set>& sets, const Stream& stream) {
        sets.resize(std::max(sets.size(), stream.set + 1));
        return sets[stream.set];
    }

    // Whole numbers mean nothing as colours, so an exporter that leaves out `normalized` meant it.
    static Accessor asFractions(Accessor accessor) {
        accessor.normalized = true;
        return accessor;
    }

    MorphTarget& target(const Stream& stream) { return mesh_.morphTargets[stream.set]; }

    // Exporters write NaN for the normals, tangents and UVs of degenerate triangles.
    template <class Element> std::vector<Element> repaired(const Accessor& from, const Element& fill = Element(0)) {
        std::vector<Element> elements = gltf::read(from, picks_, fill);
        bool finite = true;
        for (float& number : numbersIn(elements)) {
            if (std::isfinite(number)) continue;
            number = 0.0f;
            finite = false;
        }
        if (!finite) repaired_.push_back(from.index);
        return elements;
    }

    MeshData& mesh_;
    Picks picks_;
    std::vector<int>& repaired_;
};

bool hasNoDirection(const glm::vec3& vector) {
    return vector == glm::vec3(0.0f);
}

/// Gives a zero normal that of a face beside it, and leaves tangents to the renderer if one is zero.
void mendDirections(MeshData& mesh) {
    if (std::ranges::all_of(mesh.normals, hasNoDirection)) mesh.normals.clear();
    if (mesh.topology == Topology::triangles && std::ranges::any_of(mesh.normals, hasNoDirection)) {
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            glm::vec3& normal = mesh.normals[mesh.indices[i]];
            if (!hasNoDirection(normal)) continue;
            const auto corner = [&](std::size_t k) { return glm::dvec3(mesh.positions[mesh.indices[i - i % 3 + k]]); };
            const glm::dvec3 face = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
            if (glm::length(face) > 0.0) normal = glm::normalize(face);
        }
    }
    std::ranges::replace_if(mesh.normals, hasNoDirection, glm::vec3(0, 1, 0));
    if (mesh.normals.empty() || std::ranges::any_of(mesh.tangents, hasNoDirection)) mesh.tangents.clear();
    for (MorphTarget& target : mesh.morphTargets) {
        if (mesh.normals.empty()) target.normals.clear();
        if (mesh.tangents.empty()) target.tangents.clear();
    }
}

/// Makes each vertex's weights sum to 1, and returns one more than the highest joint that has any.
std::size_t normalizeWeights(MeshData& mesh) {
    std::size_t jointsNeeded = 0;
    for (std::size_t vertex = 0; vertex < mesh.positions.size() && !mesh.influences.empty(); ++vertex) {
        double sum = 0.0;
        for (JointInfluences& set : mesh.influences) {
            const glm::dvec4 weights = set.weights[vertex] = glm::max(set.weights[vertex], 0.0f);
            sum += weights.x + weights.y + weights.z + weights.w;
        }
        if (sum == 0.0) sum = mesh.influences.front().weights[vertex].x = 1.0f;
        for (JointInfluences& set : mesh.influences) {
            set.weights[vertex] = glm::dvec4(set.weights[vertex]) / sum;
            for (int k = 0; k < 4; ++k) {
                if (set.weights[vertex][k] == 0.0f) set.joints[vertex][k] = 0; // Exporters leave anything here.
                jointsNeeded = std::max<std::size_t>(jointsNeeded, set.joints[vertex][k] + 1U);
            }
        }
    }
    return jointsNeeded;
}

} // namespace

BuiltMesh buildMesh(MeshSource source) {
    const std::vector<std::string> decompressed = source.draco.empty() ? std::vector<std::string>() : undoDraco(source);
    const std::size_t vertexCount = source.streams.front().accessor.count;
    for (const Stream& stream : source.streams) {
        if (stream.accessor.count == vertexCount) continue;
        fail("{}: accessors[{}] has {} elements, but the primitive has {} vertices", source.path, stream.accessor.index,
             stream.accessor.count, vertexCount);
    }

    // Many primitives may each draw a small part of one set of vertices.
    Indices indices = readIndices(source, vertexCount);
    const Indices picks = indices.size() < vertexCount ? compact(indices) : Indices();
    MeshData mesh{.topology = topologyOf(source.mode), .indices = asList(source.mode, std::move(indices))};
    if (mesh.indices.empty()) return {};

    BuiltMesh built;
    mesh.morphTargets.resize(source.morphTargets);
    StreamReader reader(mesh, picks, built.repaired);
    for (const Stream& stream : source.streams) reader.read(stream);
    mendDirections(mesh);
    built.jointsNeeded = normalizeWeights(mesh);
    built.mesh = makeMesh(std::move(mesh));
    return built;
}

} // namespace gnomon::gltf
