#include "app/viewer/pick.hpp"

#include <algorithm>

namespace gnomon::app {
namespace {

constexpr double kMissed = std::numeric_limits<double>::infinity();

bool meets(const Ray& ray, const Bounds& box, double nearest) {
    const glm::dvec3 toMin = (box.min - ray.origin) / ray.direction;
    const glm::dvec3 toMax = (box.max - ray.origin) / ray.direction;
    const glm::dvec3 enter = glm::min(toMin, toMax);
    const glm::dvec3 leave = glm::max(toMin, toMax);
    return std::max({0.0, enter.x, enter.y, enter.z}) <= std::min({nearest, leave.x, leave.y, leave.z});
}

/// Moeller and Trumbore's test. `front` is 1 to hit the counter-clockwise side, -1 the other, 0 both.
double depthOfTriangle(const Ray& ray, const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, double front) {
    const glm::dvec3 p = glm::cross(ray.direction, c - a);
    const double determinant = glm::dot(b - a, p);
    if (determinant == 0.0 || determinant * front < 0.0) return kMissed;
    const glm::dvec3 q = glm::cross(ray.origin - a, b - a);
    const double u = glm::dot(ray.origin - a, p) / determinant;
    const double v = glm::dot(ray.direction, q) / determinant;
    const double depth = glm::dot(c - a, q) / determinant;
    if (u < 0.0 || v < 0.0 || u + v > 1.0 || depth <= 0.0) return kMissed;
    return depth;
}

/// World from mesh, for each joint.
std::vector<glm::dmat4> jointMatrices(const Scene& scene, const Skin& skin) {
    std::vector<glm::dmat4> matrices(skin.joints.size(), glm::dmat4(1.0));
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        if (!scene.contains(skin.joints[i])) continue;
        matrices[i] = scene.worldMatrix(skin.joints[i]) * glm::dmat4(skin.inverseBind[i]);
    }
    return matrices;
}

glm::dvec3 morphed(const MeshData& mesh, std::size_t vertex, std::span<const float> weights) {
    glm::vec3 position = mesh.positions[vertex];
    for (std::size_t i = 0; i < std::min(weights.size(), mesh.morphTargets.size()); ++i) {
        const std::vector<glm::vec3>& offsets = mesh.morphTargets[i].positions;
        if (!offsets.empty()) position += weights[i] * offsets[vertex];
    }
    return position;
}

glm::dvec3 skinned(const MeshData& mesh, std::size_t vertex, const glm::dvec4& rest,
                   std::span<const glm::dmat4> joints) {
    glm::dvec4 sum(0.0);
    for (const JointInfluences& set : mesh.influences) {
        for (int i = 0; i < 4; ++i) {
            const std::size_t joint = set.joints[vertex][i];
            if (joint < joints.size()) sum += double(set.weights[vertex][i]) * (joints[joint] * rest);
        }
    }
    return sum;
}

double depthOfShape(const Scene& scene, NodeId node, const Shape& shape, const Ray& ray, double nearest) {
    const MeshGeometry& mesh = *shape.mesh;
    const glm::dmat4 world = scene.worldMatrix(node);
    const Skin* skin = mesh.influences.empty() ? nullptr : scene.skin(node);
    const bool rigid = skin == nullptr && mesh.morphTargets.empty();
    if (mesh.topology != Topology::triangles) return kMissed;
    if (rigid && !meets(ray, mesh.bounds.transformed(world), nearest)) return kMissed;
    if (!scene.effectiveFlags(node).visible) return kMissed;

    const std::span<const float> weights = scene.morphWeights(node);
    const std::vector<glm::dmat4> joints = skin != nullptr ? jointMatrices(scene, *skin) : std::vector<glm::dmat4>{};
    std::vector<glm::dvec3> points(mesh.positions.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const glm::dvec4 rest(morphed(mesh, i, weights), 1.0);
        points[i] = skin != nullptr ? skinned(mesh, i, rest, joints) : glm::dvec3(world * rest);
    }
    const double front = scene.material(shape.material).doubleSided ? 0.0 : glm::sign(glm::determinant(world));
    const std::vector<std::uint32_t>& at = mesh.indices;
    double depth = kMissed;
    for (std::size_t i = 0; i + 2 < at.size(); i += 3) {
        depth = std::min(depth, depthOfTriangle(ray, points[at[i]], points[at[i + 1]], points[at[i + 2]], front));
    }
    return depth;
}

} // namespace

Ray Viewport::rayThrough(glm::dvec2 pixel) const {
    const glm::dvec2 centred = (2.0 * pixel / glm::dvec2(size) - 1.0) * glm::dvec2(1.0, -1.0);
    const glm::dvec3 aside =
        view.pose * glm::dvec4((centred - view.camera.shift) * halfExtent(view.camera, size), 0, 0);
    const Ray axis{view.pose[3], -view.pose[2]};
    return view.camera.orthographic ? Ray{axis.origin + aside, axis.direction}
                                    : Ray{axis.origin, axis.direction + aside};
}

double Viewport::depthOf(const glm::dvec3& point) const {
    return glm::dot(glm::dvec3(view.pose[3]) - point, glm::dvec3(view.pose[2]));
}

glm::dvec2 Viewport::pixelOf(const glm::dvec3& point) const {
    const glm::dvec3 local = (point - glm::dvec3(view.pose[3])) * glm::dmat3(view.pose);
    const glm::dvec2 reach = halfExtent(view.camera, size) * (view.camera.orthographic ? 1.0 : -local.z);
    const glm::dvec2 centred = glm::dvec2(local) / reach + view.camera.shift;
    return (centred * glm::dvec2(0.5, -0.5) + 0.5) * glm::dvec2(size);
}

std::optional<Hit> pick(const Scene& scene, const Ray& ray) {
    Hit nearest{{}, kMissed};
    scene.traverse([&](NodeId node) {
        for (const Shape& shape : scene.shapes(node)) {
            const double depth = depthOfShape(scene, node, shape, ray, nearest.depth);
            if (depth < nearest.depth) nearest = {node, depth};
        }
    });
    return nearest.node ? std::optional(nearest) : std::nullopt;
}

} // namespace gnomon::app
