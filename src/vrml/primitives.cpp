#include "vrml/primitives.hpp"

#include "vrml/face_set.hpp"

#include <algorithm>
#include <numbers>

namespace gnomon::vrml {
namespace {

constexpr std::uint32_t kSides = 48;

void addVertex(MeshData& mesh, const glm::vec3& position, const glm::vec3& normal, const glm::vec2& st) {
    mesh.positions.push_back(position);
    mesh.normals.push_back(normal);
    mesh.uvSets[0].push_back(uvFromSt(st));
}

void addBoxFace(MeshData& mesh, const glm::vec3& normal, const glm::vec3& up) {
    const auto first = std::uint32_t(mesh.positions.size());
    for (const glm::vec2 st : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1)}) {
        addVertex(mesh, normal + (2.0f * st.x - 1.0f) * glm::cross(up, normal) + (2.0f * st.y - 1.0f) * up, normal, st);
    }
    for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) mesh.indices.push_back(first + corner);
}

/// A point of a profile that is turned about the Y axis. In both vectors, x is the distance from the axis.
struct Ring {
    glm::vec2 position;
    glm::vec2 normal;
    float t = 0.0f;
};

// Textures start at the back and run counter-clockwise as seen from above. Caps show a disc cut from the image.
void addRing(MeshData& mesh, const Ring& ring, bool cap) {
    for (std::uint32_t side = 0; side <= kSides; ++side) {
        const float angle = 2.0f * std::numbers::pi_v<float> * float(side % kSides) / kSides;
        const auto turned = [&](const glm::vec2& v) {
            return glm::vec3(-v.x * std::sin(angle), v.y, -v.x * std::cos(angle));
        };
        const glm::vec3 position = turned(ring.position);
        const glm::vec2 disc = 0.5f + 0.5f * glm::vec2(position.x, -position.y * position.z);
        addVertex(mesh, position, turned(ring.normal), cap ? disc : glm::vec2(float(side) / kSides, ring.t));
    }
}

/// The profile runs upwards on the outside.
void addLathe(MeshData& mesh, const std::vector<Ring>& profile, bool cap = false) {
    addRing(mesh, profile.front(), cap);
    for (std::size_t ring = 1; ring < profile.size(); ++ring) {
        const auto firstAbove = std::uint32_t(mesh.positions.size());
        addRing(mesh, profile[ring], cap);
        for (std::uint32_t above = firstAbove; above < firstAbove + kSides; ++above) {
            const std::uint32_t below = above - kSides - 1;
            if (profile[ring - 1].position.x > 0.0f) mesh.indices.insert(mesh.indices.end(), {below, below + 1, above});
            if (profile[ring].position.x > 0.0f) mesh.indices.insert(mesh.indices.end(), {below + 1, above + 1, above});
        }
    }
}

std::vector<Ring> sphereProfile() {
    constexpr std::uint32_t kBands = kSides / 2;
    std::vector<Ring> profile;
    for (std::uint32_t ring = 0; ring <= kBands; ++ring) {
        const float t = float(ring) / kBands;
        const float angle = std::numbers::pi_v<float> * t;
        const glm::vec2 point(ring == kBands ? 0.0f : std::sin(angle), -std::cos(angle));
        profile.push_back({point, point, t});
    }
    return profile;
}

// One band of triangles would shear a texture; these rings crowd towards the tip, where that is worst.
std::vector<Ring> coneProfile() {
    std::vector<Ring> profile;
    for (const float radius : {1.0f, 0.7f, 0.45f, 0.25f, 0.1f, 0.0f}) {
        profile.push_back({{radius, 1.0f - 2.0f * radius}, glm::normalize(glm::vec2(2.0f, 1.0f)), 1.0f - radius});
    }
    return profile;
}

} // namespace

std::optional<Primitive> primitiveOf(const Node& geometry) {
    switch (geometry.kind()) {
    case Kind::box:
    case Kind::sphere: return Primitive{geometry.kind(), true, false, false};
    case Kind::cone: return Primitive{Kind::cone, geometry.flag("side"), geometry.flag("bottom"), false};
    case Kind::cylinder:
        return Primitive{Kind::cylinder, geometry.flag("side"), geometry.flag("bottom"), geometry.flag("top")};
    default: return std::nullopt;
    }
}

MeshData unitMesh(const Primitive& primitive) {
    MeshData mesh;
    mesh.uvSets.resize(1);
    if (primitive.kind == Kind::box) {
        for (const float sign : {1.0f, -1.0f}) {
            addBoxFace(mesh, {0, 0, sign}, {0, 1, 0});
            addBoxFace(mesh, {sign, 0, 0}, {0, 1, 0});
            addBoxFace(mesh, {0, sign, 0}, {0, 0, -sign});
        }
    }
    if (primitive.kind == Kind::sphere) addLathe(mesh, sphereProfile());
    if (primitive.kind == Kind::cone && primitive.side) addLathe(mesh, coneProfile());
    if (primitive.kind == Kind::cylinder && primitive.side) addLathe(mesh, {{{1, -1}, {1, 0}, 0}, {{1, 1}, {1, 0}, 1}});
    if (primitive.bottom) addLathe(mesh, {{{0, -1}, {0, -1}}, {{1, -1}, {0, -1}}}, true);
    if (primitive.top) addLathe(mesh, {{{1, 1}, {0, 1}}, {{0, 1}, {0, 1}}}, true);
    return mesh;
}

glm::dvec3 primitiveScale(const Node& geometry) {
    glm::dvec3 scale(0.0);
    if (geometry.kind() == Kind::box) {
        scale = 0.5 * geometry.vec3("size");
    } else {
        scale = glm::dvec3(geometry.number(geometry.kind() == Kind::cone ? "bottomRadius" : "radius"));
        if (geometry.kind() != Kind::sphere) scale.y = 0.5 * geometry.number("height");
    }
    // Authors make sheets and discs with a thickness of 0, which would leave no matrix for the normals.
    constexpr double kThinnest = 1e-6;
    scale = glm::abs(scale);
    return glm::max(scale, kThinnest * std::max({scale.x, scale.y, scale.z}));
}

} // namespace gnomon::vrml
