#include "scene/deform.hpp"

#include "scene/valid.hpp"

#include <algorithm>
#include <glm/matrix.hpp>

namespace gnomon {
namespace {

/// A vector that has collapsed keeps the direction it had at rest.
glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& atRest) {
    const float squared = glm::dot(vector, vector);
    return squared > 0.0f && squared < std::numeric_limits<float>::max() ? vector * glm::inversesqrt(squared) : atRest;
}

template <class Vertex>
void addOffsets(std::vector<Vertex>& vertices, const std::vector<glm::vec3>& offsets, float weight) {
    const std::size_t count = std::min(vertices.size(), offsets.size());
    for (std::size_t i = 0; i < count; ++i) {
        for (int axis = 0; axis < 3; ++axis) vertices[i][axis] += weight * offsets[i][axis];
    }
}

void copyRestPose(const MeshGeometry& mesh, PosedVertices& out) {
    out.positions = mesh.positions;
    out.normals = mesh.normals;
    out.tangents = mesh.tangents;
    out.bounds = mesh.bounds;
}

void morphVertices(const MeshGeometry& mesh, const std::vector<float>& weights, PosedVertices& out) {
    for (std::size_t i = 0; i < std::min(mesh.morphTargets.size(), weights.size()); ++i) {
        if (weights[i] == 0.0f) continue;
        addOffsets(out.positions, mesh.morphTargets[i].positions, weights[i]);
        addOffsets(out.normals, mesh.morphTargets[i].normals, weights[i]);
        addOffsets(out.tangents, mesh.morphTargets[i].tangents, weights[i]);
    }
}

/// The weighted sum of a vertex's joints. One with none stays where it is.
glm::mat4 blendJoints(const MeshGeometry& mesh, const std::vector<glm::mat4>& joints, std::size_t vertex) {
    glm::mat4 sum(0.0f);
    for (const JointInfluences& set : mesh.influences) {
        for (int i = 0; i < 4; ++i) {
            const float weight = set.weights[vertex][i];
            if (weight == 0.0f) continue;
            const std::size_t joint = set.joints[vertex][i];
            sum += weight * (joint < joints.size() ? joints[joint] : glm::mat4(1.0f));
        }
    }
    return sum[3].w == 0.0f ? glm::mat4(1.0f) : sum;
}

void skinVertices(const MeshGeometry& mesh, const std::vector<glm::mat4>& joints, PosedVertices& out) {
    for (std::size_t i = 0; i < out.positions.size(); ++i) {
        const glm::mat4 blend = blendJoints(mesh, joints, i);
        out.positions[i] = blend * glm::vec4(out.positions[i], 1.0f);
        if (out.normals.empty()) continue;

        // The cofactors are the inverse transpose, but for a factor whose sign alone matters.
        const glm::mat3 axes(blend);
        const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                  glm::cross(axes[0], axes[1]));
        const float handedness = std::copysign(1.0f, glm::dot(axes[0], cofactors[0]));
        out.normals[i] = handedness * (cofactors * out.normals[i]);
        if (!out.tangents.empty()) {
            out.tangents[i] = {axes * glm::vec3(out.tangents[i]), handedness * out.tangents[i].w};
        }
    }
}

/// False if a position has overflowed.
bool finishVertices(const MeshGeometry& mesh, PosedVertices& out) {
    for (std::size_t i = 0; i < out.normals.size(); ++i) out.normals[i] = unitOr(out.normals[i], mesh.normals[i]);
    for (std::size_t i = 0; i < out.tangents.size(); ++i) {
        out.tangents[i] = {unitOr(out.tangents[i], mesh.tangents[i]), out.tangents[i].w};
    }
    glm::vec3 low(std::numeric_limits<float>::infinity());
    glm::vec3 high = -low;
    glm::vec3 sum(0.0f); // Unlike the extremes, it keeps a NaN.
    for (const glm::vec3& position : out.positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
        sum += position;
    }
    out.bounds = {low, high};
    return isFinite(sum);
}

} // namespace

Pose poseOf(const Scene& scene, NodeId node) {
    const std::span<const float> weights = scene.morphWeights(node);
    Pose pose{.morphWeights = {weights.begin(), weights.end()}};
    const Skin* skin = scene.skin(node);
    if (skin == nullptr) return pose;

    const glm::dmat4 nodeFromWorld = glm::inverse(scene.worldMatrix(node));
    pose.nodeFromMesh.assign(skin->joints.size(), glm::mat4(1.0f));
    for (std::size_t i = 0; i < skin->joints.size(); ++i) {
        if (!scene.contains(skin->joints[i])) continue;
        glm::mat4 matrix(nodeFromWorld * scene.worldMatrix(skin->joints[i]) * glm::dmat4(skin->inverseBind[i]));
        if (isFinite(matrix)) pose.nodeFromMesh[i] = glm::mat4(glm::mat4x3(matrix));
    }
    return pose;
}

bool isDeformable(const MeshGeometry& mesh, const Pose& pose) {
    return !mesh.morphTargets.empty() || (!mesh.influences.empty() && !pose.nodeFromMesh.empty());
}

void deform(const MeshGeometry& mesh, const Pose& pose, PosedVertices& out) {
    copyRestPose(mesh, out);
    morphVertices(mesh, pose.morphWeights, out);
    if (!mesh.influences.empty() && !pose.nodeFromMesh.empty()) skinVertices(mesh, pose.nodeFromMesh, out);
    if (!finishVertices(mesh, out)) copyRestPose(mesh, out);
}

} // namespace gnomon
