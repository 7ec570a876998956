#include "vrml/meshes.hpp"

#include "vrml/face_set.hpp"
#include "vrml/surfaces.hpp"

#include <algorithm>
#include <numeric>
#include <spdlog/fmt/fmt.h>

namespace gnomon::vrml {
namespace {

/// The fields through which a geometry node has one attribute.
struct AttributeFields {
    std::string_view holder;
    std::string_view nodeType;
    std::string_view values;
    std::string_view indices;
    std::string_view perVertex;
    std::size_t width;
};

constexpr AttributeFields kColorFields{"color", "Color", "color", "colorIndex", "colorPerVertex", 3};
constexpr AttributeFields kNormalFields{"normal", "Normal", "vector", "normalIndex", "normalPerVertex", 3};
constexpr AttributeFields kUvFields{"texCoord", "TextureCoordinate", "point", "texCoordIndex", "", 2};

// An empty list of indices would mean every vertex in order.
Mesh meshOrNull(MeshData data) {
    return data.indices.empty() ? nullptr : makeMesh(std::move(data));
}

/// Reads any geometry node that is made of indexed points.
class IndexedReader {
public:
    IndexedReader(const Node& node, const MeshNeeds& needs, Stage& stage)
        : node_(node), needs_(needs), stage_(stage), coordinate_(partOf(node, "coord", "Coordinate")),
          normal_(needs.normals ? partOf(node, "normal", "Normal") : nullptr) {}

    BuiltMesh build() {
        readPoints();
        if (set_.points.empty()) return {};
        set_.runs = splitRuns(set_.coordIndex);
        if (needs_.colors) set_.colors = binding(kColorFields);
        if (needs_.normals) set_.normals = binding(kNormalFields);
        if (needs_.uvs) set_.uvs = binding(kUvFields);
        if (needs_.uvs && set_.uvs.values.empty()) set_.uvs = {surface_.texCoords, surface_.texCoordIndex};
        Motion morph = readMorphKeys();
        if (node_.kind() == Kind::lineSet) return {meshOrNull(meshOfLines(set_)), std::move(morph)};
        if (node_.kind() == Kind::pointSet) return {meshOrNull(meshOfPoints(set_)), std::move(morph)};
        return {meshOrNull(faces()), std::move(morph)};
    }

private:
    void readPoints() {
        if (node_.kind() == Kind::elevationGrid) surface_ = elevationGridSurface(node_);
        if (node_.kind() == Kind::extrusion) surface_ = extrusionSurface(node_);
        set_.points = surface_.points;
        if (coordinate_ != nullptr) {
            set_.points = coordinate_->floats("point");
            // A mesh that is always animated may leave its points to the interpolator.
            const Motion* motion = stage_.timeline.motion(*coordinate_, "point");
            if (motion != nullptr && set_.points.empty()) set_.points = motion->track->key(0);
        }
        if (node_.kind() == Kind::pointSet) {
            surface_.coordIndex.resize(set_.points.size() / 3);
            std::iota(surface_.coordIndex.begin(), surface_.coordIndex.end(), 0);
        }
        set_.coordIndex = surface_.coordIndex;
        if (node_.given("coordIndex") != nullptr && !set_.points.empty()) {
            set_.coordIndex = node_.integers("coordIndex");
            checkCoordIndex();
        }
    }

    void checkCoordIndex() const {
        const auto count = std::int64_t(set_.points.size() / 3);
        const auto bad = std::ranges::find_if(set_.coordIndex, [&](std::int32_t index) { return index >= count; });
        if (bad == set_.coordIndex.end()) return;
        const std::string name = coordinate_->name.empty() ? "" : fmt::format(" \"{:.80}\"", coordinate_->name);
        fail(placeOfElement(node_.value("coordIndex"), std::size_t(bad - set_.coordIndex.begin())),
             fmt::format("coordIndex {} is out of range; Coordinate{} has points 0 to {}", *bad, name, count - 1));
    }

    [[nodiscard]] bool covers(const Binding& binding, std::size_t count) const {
        for (std::uint32_t run = 0; run < set_.runs.size(); ++run) {
            for (std::uint32_t corner = set_.runs[run].begin; corner < set_.runs[run].end; ++corner) {
                if (std::size_t(binding.at(set_.coordIndex, run, corner)) >= count) return false;
            }
        }
        return true;
    }

    /// Empty, after a warning, if some corner would have no value.
    [[nodiscard]] Binding binding(const AttributeFields& fields) const {
        const Node* holder = partOf(node_, fields.holder, fields.nodeType);
        if (holder == nullptr) return {};
        Binding bound{holder->floats(fields.values)};
        if (const Motion* motion = stage_.timeline.motion(*holder, fields.values);
            motion != nullptr && bound.values.empty()) {
            bound.values = motion->track->key(0);
        }
        if (node_.given(fields.indices) != nullptr) bound.indices = node_.integers(fields.indices);
        if (node_.given(fields.perVertex) != nullptr) bound.perVertex = node_.flag(fields.perVertex);
        if (bound.values.empty() || covers(bound, bound.values.size() / fields.width)) return bound;
        stage_.document.warn(node_.place,
                             fmt::format("the {} node of this {} is ignored: it has too few values for its indices",
                                         fields.nodeType, node_.type->name));
        return {};
    }

    /// The motion of a list that now holds `rest`, if it gives as many values.
    [[nodiscard]] const Motion* motionOf(const Node* holder, std::string_view field,
                                         std::span<const float> rest) const {
        const Motion* motion = holder != nullptr && !rest.empty() ? stage_.timeline.motion(*holder, field) : nullptr;
        if (motion == nullptr || motion->track->width >= rest.size()) return motion;
        stage_.document.warn(holder->place,
                             fmt::format("this {} is not animated: its interpolator has too few values for each key",
                                         holder->type->name));
        return nullptr;
    }

    // A node has one set of morph weights, so normals that move with the points are sampled at the points' keys.
    Motion readMorphKeys() {
        const Motion* points = motionOf(coordinate_, "point", set_.points);
        const Motion* normals = motionOf(normal_, "vector", set_.normals.values);
        if (points == nullptr && normals == nullptr) return {};
        const Motion& lead = points != nullptr ? *points : *normals;
        const std::vector<float>& times = lead.track->times;
        if (normals != nullptr) normalKeys_.width = normals->track->width;
        for (std::size_t key = 0; normals != nullptr && key < times.size(); ++key) {
            const bool jumpsNext = key + 1 < times.size() && times[key + 1] == times[key];
            normals->track->sample(times[key], jumpsNext ? Track::Side::before : Track::Side::after,
                                   normalKeys_.values);
        }
        set_.morphKeys.resize(times.size());
        for (std::size_t key = 0; key < times.size(); ++key) {
            if (points != nullptr) set_.morphKeys[key].points = points->track->key(key);
            if (normals != nullptr) set_.morphKeys[key].normals = normalKeys_.key(key);
        }
        return lead;
    }

    MeshData faces() {
        set_.ccw = node_.flag("ccw");
        set_.convex = node_.given("convex") == nullptr || node_.flag("convex");
        set_.creaseAngle = needs_.normals ? node_.number("creaseAngle") : 0.0;
        FaceMesh mesh = meshOfFaces(set_);
        if (mesh.tangled)
            stage_.document.warn(node_.place, "a face is too long or too tangled to cut up, and is drawn as if convex");
        if (needs_.uvs && mesh.data.uvSets.empty()) mesh.data.uvSets.push_back(boxMappedUvs(mesh.data.positions));
        return std::move(mesh.data);
    }

    const Node& node_;
    MeshNeeds needs_;
    Stage& stage_;
    const Node* coordinate_;
    const Node* normal_;
    Surface surface_;
    Track normalKeys_;
    IndexedSet set_;
};

} // namespace

const Node* partOf(const Node& geometry, std::string_view field, std::string_view typeName) {
    return geometry.given(field) != nullptr ? geometry.child(field, typeName) : nullptr;
}

const BuiltMesh& Meshes::of(const Node& geometry, const MeshNeeds& needs) {
    if (const std::optional<Primitive> primitive = primitiveOf(geometry)) {
        const auto [entry, isNew] = primitives_.try_emplace(*primitive);
        if (isNew) entry->second.mesh = meshOrNull(unitMesh(*primitive));
        return entry->second;
    }
    const auto [entry, isNew] = others_.try_emplace({&geometry, needs});
    if (!isNew) return entry->second;
    if (geometry.kind() == Kind::text) return entry->second = {meshOrNull(typesetter_.mesh(geometry))};
    return entry->second = IndexedReader(geometry, needs, stage_).build();
}

} // namespace gnomon::vrml
