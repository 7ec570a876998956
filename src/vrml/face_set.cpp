#include "vrml/face_set.hpp"

#include "vrml/crease.hpp"
#include "vrml/node.hpp"
#include "vrml/tessellator.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace gnomon::vrml {
namespace {

constexpr std::uint32_t kNoVertex = std::numeric_limits<std::uint32_t>::max();

/// Decides which corners share a vertex, and then gathers each vertex's attributes.
class VertexTable {
public:
    explicit VertexTable(const IndexedSet& set)
        : set_(set), polygons_{set.points, set.coordIndex, set.runs}, slots_(polygons_),
          generated_(generatedNormals(polygons_)), newestAtPoint_(slots_.count(), kNoVertex) {
        vertices_.reserve(std::min(slots_.count(), set.coordIndex.size()));
        const bool splits = maySplitPoints();
        if (splits) vertexOfCorner_.resize(set.coordIndex.size());
        for (std::uint32_t run = 0; run < set.runs.size(); ++run) {
            for (std::uint32_t corner = set.runs[run].begin; corner < set.runs[run].end; ++corner) {
                const Vertex wanted{run, corner, newestAtPoint_[slots_[corner]]};
                if (splits) {
                    vertexOfCorner_[corner] = findOrAdd(wanted);
                } else if (wanted.olderAtPoint == kNoVertex) {
                    add(wanted);
                }
            }
        }
    }

    [[nodiscard]] const Polygons& polygons() const { return polygons_; }
    [[nodiscard]] std::uint32_t operator[](std::uint32_t corner) const {
        return vertexOfCorner_.empty() ? newestAtPoint_[slots_[corner]] : vertexOfCorner_[corner];
    }

    /// A mesh with no indices yet.
    [[nodiscard]] MeshData vertices(Topology topology) const {
        MeshData mesh{topology, positions(set_.points), normals(set_.normals.values, generated_)};
        if (!set_.colors.values.empty()) {
            mesh.colors = gather([&](const Vertex& vertex) {
                return glm::vec4(glm::clamp(vec3At(set_.colors.values, index(set_.colors, vertex)), 0.0f, 1.0f), 1.0f);
            });
        }
        if (!set_.uvs.values.empty()) {
            mesh.uvSets.push_back(gather(
                [&](const Vertex& vertex) { return uvFromSt(vec2At(set_.uvs.values, index(set_.uvs, vertex))); }));
        }
        for (const MorphKey& key : set_.morphKeys) mesh.morphTargets.push_back(morphTarget(key, mesh));
        return mesh;
    }

private:
    struct Vertex {
        std::uint32_t run;
        std::uint32_t corner;
        std::uint32_t olderAtPoint;
    };

    [[nodiscard]] std::optional<CreaseNormals> generatedNormals(const Polygons& polygons) const {
        if (set_.creaseAngle <= 0.0 || !set_.normals.values.empty()) return {};
        return CreaseNormals(polygons, slots_, set_.creaseAngle);
    }

    [[nodiscard]] bool maySplitPoints() const {
        const auto followsPoints = [](const Binding* binding) {
            return binding->values.empty() || (binding->perVertex && binding->indices.empty());
        };
        return !std::ranges::all_of(bindings(), followsPoints) ||
               (generated_ && !(generated_->smooth() && set_.morphKeys.empty()));
    }

    [[nodiscard]] std::array<const Binding*, 3> bindings() const { return {&set_.colors, &set_.normals, &set_.uvs}; }

    [[nodiscard]] std::size_t index(const Binding& binding, const Vertex& vertex) const {
        return std::size_t(binding.at(set_.coordIndex, vertex.run, vertex.corner));
    }

    [[nodiscard]] bool alike(const Vertex& a, const Vertex& b) const {
        for (const Binding* binding : bindings()) {
            if (!binding->values.empty() && index(*binding, a) != index(*binding, b)) return false;
        }
        // A morph may fold a crease where the rest pose has none.
        return !generated_ || (set_.morphKeys.empty() && (*generated_)[a.corner] == (*generated_)[b.corner]);
    }

    std::uint32_t findOrAdd(const Vertex& wanted) {
        constexpr int kLongestSearch = 8; // Keeps the tip of a large cone linear.
        std::uint32_t candidate = wanted.olderAtPoint;
        for (int step = 0; step < kLongestSearch && candidate != kNoVertex; ++step) {
            if (alike(vertices_[candidate], wanted)) return candidate;
            candidate = vertices_[candidate].olderAtPoint;
        }
        return add(wanted);
    }

    std::uint32_t add(const Vertex& vertex) {
        vertices_.push_back(vertex);
        return newestAtPoint_[slots_[vertex.corner]] = std::uint32_t(vertices_.size() - 1);
    }

    template <class Get> [[nodiscard]] std::vector<std::invoke_result_t<Get, Vertex>> gather(Get get) const {
        std::vector<std::invoke_result_t<Get, Vertex>> values(vertices_.size());
        std::ranges::transform(vertices_, values.begin(), get);
        return values;
    }

    [[nodiscard]] std::vector<glm::vec3> positions(std::span<const float> points) const {
        return gather(
            [&](const Vertex& vertex) { return vec3At(points, std::size_t(set_.coordIndex[vertex.corner])); });
    }

    [[nodiscard]] std::vector<glm::vec3> normals(std::span<const float> given,
                                                 const std::optional<CreaseNormals>& generated) const {
        const float front = set_.ccw ? 1.0f : -1.0f;
        if (generated) return gather([&](const Vertex& vertex) { return front * (*generated)[vertex.corner]; });
        if (given.empty()) return {};
        // Exporters write zero for faces that they find too small. Vertices come in the order of their faces.
        std::pair<std::uint32_t, glm::vec3> lastFace{kNoVertex, {}};
        return gather([&](const Vertex& vertex) {
            const glm::dvec3 normal = vec3At(given, index(set_.normals, vertex));
            if (normal != glm::dvec3(0.0)) return glm::vec3(glm::normalize(normal));
            if (lastFace.first != vertex.run) lastFace = {vertex.run, polygons_.normal(set_.runs[vertex.run])};
            return lastFace.second == glm::vec3(0.0f) ? glm::vec3(0.0f, 0.0f, 1.0f) : front * lastFace.second;
        });
    }

    [[nodiscard]] MorphTarget morphTarget(const MorphKey& key, const MeshData& rest) const {
        MorphTarget target;
        std::optional<CreaseNormals> generated;
        if (!key.points.empty()) {
            target.positions = positions(key.points);
            generated = generatedNormals({key.points, set_.coordIndex, set_.runs});
        }
        target.normals = normals(key.normals, generated);
        std::ranges::transform(target.positions, rest.positions, target.positions.begin(), std::minus());
        std::ranges::transform(target.normals, rest.normals, target.normals.begin(), std::minus());
        return target;
    }

    const IndexedSet& set_;
    Polygons polygons_;
    PointSlots slots_;
    std::optional<CreaseNormals> generated_;
    std::vector<std::uint32_t> newestAtPoint_;
    std::vector<std::uint32_t> vertexOfCorner_; ///< Empty if each point is one vertex.
    std::vector<Vertex> vertices_;
};

/// Adds a vertex whose every attribute is a mix of other vertices'.
void addCrossing(MeshData& mesh, const Crossing& crossing) {
    const auto extend = [&](auto& values) {
        if (!values.empty()) values.push_back(crossing.mix([&](std::uint32_t vertex) { return values[vertex]; }));
    };
    extend(mesh.positions);
    extend(mesh.normals);
    extend(mesh.colors);
    for (std::vector<glm::vec2>& uvs : mesh.uvSets) extend(uvs);
    for (MorphTarget& target : mesh.morphTargets) {
        extend(target.positions);
        extend(target.normals);
    }
}

class Triangulator {
public:
    explicit Triangulator(const IndexedSet& set)
        : set_(set), table_(set), mesh_{table_.vertices(Topology::triangles)} {}

    FaceMesh run() {
        std::size_t triangles = 0;
        for (const Run& face : set_.runs) triangles += std::max(face.size(), 2U) - 2;
        mesh_.data.indices.reserve(3 * triangles);
        for (const Run& face : set_.runs) {
            if (face.size() == 3) addTriangle(table_[face.begin], table_[face.begin + 1], table_[face.begin + 2]);
            if (face.size() > 3) addPolygon(face);
        }
        return std::move(mesh_);
    }

private:
    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (a == b || b == c || c == a) return;
        for (const std::uint32_t vertex : {a, set_.ccw ? b : c, set_.ccw ? c : b}) mesh_.data.indices.push_back(vertex);
    }

    // Files often say "convex" of faces that are not, so each is looked at.
    void addPolygon(const Run& face) {
        const glm::dvec3 normal = table_.polygons().normal(face);
        outline_.clear();
        for (std::uint32_t corner = face.begin; corner < face.end; ++corner) {
            outline_.emplace_back(table_.polygons().point(corner));
        }
        // A five-pointed star turns the same way at every corner.
        const bool mayBeStar = !set_.convex && face.size() > 4;
        if (!mayBeStar && turnsOneWay(normal)) {
            addFan(face);
        } else if (isTangled(outline_, normal)) {
            mesh_.tangled = true;
            addFan(face);
        } else {
            addTessellation(face, tessellate({&outline_, 1}, normal, FillRule::odd));
        }
    }

    [[nodiscard]] bool turnsOneWay(const glm::dvec3& normal) const {
        if (normal == glm::dvec3(0.0)) return !set_.morphKeys.empty();
        glm::dvec3 arriving = outline_.front() - outline_.back();
        // The first edge comes twice, in case the last point repeats the first.
        for (std::size_t i = 0; i <= outline_.size(); ++i) {
            const glm::dvec3 leaving = outline_[(i + 1) % outline_.size()] - outline_[i % outline_.size()];
            if (glm::dot(glm::cross(arriving, leaving), normal) < 0.0) return false;
            if (leaving != glm::dvec3(0.0)) arriving = leaving;
        }
        return true;
    }

    void addFan(const Run& face) {
        for (std::uint32_t corner = face.begin + 1; corner + 1 < face.end; ++corner) {
            addTriangle(table_[face.begin], table_[corner], table_[corner + 1]);
        }
    }

    void addTessellation(const Run& face, const Tessellation& tessellation) {
        const auto firstCrossing = std::uint32_t(mesh_.data.positions.size());
        const auto vertex = [&](std::uint32_t point) {
            return point < face.size() ? table_[face.begin + point] : firstCrossing + point - face.size();
        };
        for (Crossing crossing : tessellation.crossings) {
            std::ranges::transform(crossing.points, crossing.points.begin(), vertex);
            addCrossing(mesh_.data, crossing);
        }
        const std::vector<std::uint32_t>& points = tessellation.indices;
        for (std::size_t i = 0; i + 2 < points.size(); i += 3) {
            addTriangle(vertex(points[i]), vertex(points[i + 1]), vertex(points[i + 2]));
        }
    }

    const IndexedSet& set_;
    VertexTable table_;
    FaceMesh mesh_;
    Contour outline_;
};

} // namespace

FaceMesh meshOfFaces(const IndexedSet& set) {
    return Triangulator(set).run();
}

MeshData meshOfLines(const IndexedSet& set) {
    const VertexTable table(set);
    MeshData mesh = table.vertices(Topology::lines);
    for (const Run& line : set.runs) {
        for (std::uint32_t corner = line.begin; corner + 1 < line.end; ++corner) {
            mesh.indices.push_back(table[corner]);
            mesh.indices.push_back(table[corner + 1]);
        }
    }
    return mesh;
}

MeshData meshOfPoints(const IndexedSet& set) {
    MeshData mesh = VertexTable(set).vertices(Topology::points);
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    return mesh;
}

std::vector<glm::vec2> boxMappedUvs(std::span<const glm::vec3> positions) {
    Bounds box;
    for (const glm::vec3& position : positions) box.add(glm::dvec3(position));
    const glm::dvec3 size = box.max - box.min;
    std::array axes{0, 1, 2};
    std::ranges::stable_sort(axes, std::greater(), [&](int axis) { return size[axis]; });
    const double scale = size[axes[0]] > 0.0 ? 1.0 / size[axes[0]] : 0.0;
    std::vector<glm::vec2> uvs;
    uvs.reserve(positions.size());
    for (const glm::vec3& position : positions) {
        const glm::dvec3 unit = (glm::dvec3(position) - box.min) * scale;
        uvs.push_back(uvFromSt({unit[axes[0]], unit[axes[1]]}));
    }
    return uvs;
}

} // namespace gnomon::vrml
