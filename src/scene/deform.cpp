#include "scene/deform.hpp"

#include "scene/valid.hpp"

#include <algorithm>
#include <bit>
#include <glm/matrix.hpp>

namespace gnomon {
namespace {

/// Four floats in one register, on any processor. Compilers do not find this form for glm's types.
using Lanes = float __attribute__((vector_size(16)));

struct LaneMatrix {
    Lanes x, y, z, w;

    [[nodiscard]] Lanes turn(const glm::vec3& vector) const { return x * vector.x + y * vector.y + z * vector.z; }
};

LaneMatrix toLanes(const glm::mat4& matrix) {
    return std::bit_cast<LaneMatrix>(matrix);
}

glm::vec3 fromLanes(Lanes lanes) {
    return {lanes[0], lanes[1], lanes[2]};
}

Lanes crossLanes(Lanes a, Lanes b) {
    const auto rotated = [](Lanes v) { return __builtin_shufflevector(v, v, 1, 2, 0, 3); };
    return rotated(a * rotated(b) - rotated(a) * b);
}

/// A vector that has collapsed keeps the direction it had at rest.
glm::vec3 unitOr(const glm::vec3& vector, const glm::vec3& atRest) {
    const float squared = glm::dot(vector, vector);
    return squared > 0.0f && squared < std::numeric_limits<float>::max() ? vector * glm::inversesqrt(squared) : atRest;
}

template <class Vertex>
void addOffsets(std::vector<Vertex>& vertices, const std::vector<glm::vec3>& offsets, float weight) {
    const std::size_t count = std::min(vertices.size(), offsets.size());
    for (std::size_t i = 0; i < count; ++i) {
        const glm::vec3 offset = weight * offsets[i];
        vertices[i].x += offset.x;
        vertices[i].y += offset.y;
        vertices[i].z += offset.z;
    }
}

void copyRestPose(const MeshGeometry& mesh, PosedVertices& out) {
    out.positions = mesh.positions;
    out.normals = mesh.normals;
    out.tangents = mesh.tangents;
    out.bounds = mesh.bounds;
}

/// False if no target has any weight.
bool morphVertices(const MeshGeometry& mesh, const std::vector<float>& weights, PosedVertices& out) {
    bool moved = false;
    for (std::size_t i = 0; i < std::min(mesh.morphTargets.size(), weights.size()); ++i) {
        if (weights[i] == 0.0f) continue;
        addOffsets(out.positions, mesh.morphTargets[i].positions, weights[i]);
        addOffsets(out.normals, mesh.morphTargets[i].normals, weights[i]);
        addOffsets(out.tangents, mesh.morphTargets[i].tangents, weights[i]);
        moved = true;
    }
    return moved;
}

/// The weighted sum of a vertex's joints. One with none stays where it is.
LaneMatrix blendJoints(const MeshGeometry& mesh, std::span<const glm::mat4> joints, std::size_t vertex) {
    static const glm::mat4 kStill(1.0f);
    LaneMatrix sum{};
    for (const JointInfluences& set : mesh.influences) {
        const auto add = [&](std::size_t joint, float weight) {
            const LaneMatrix matrix = toLanes(joint < joints.size() ? joints[joint] : kStill);
            sum = {sum.x + weight * matrix.x, sum.y + weight * matrix.y, sum.z + weight * matrix.z,
                   sum.w + weight * matrix.w};
        };
        const glm::u16vec4& joint = set.joints[vertex];
        const glm::vec4& weight = set.weights[vertex];
        add(joint.x, weight.x);
        add(joint.y, weight.y);
        add(joint.z, weight.z);
        add(joint.w, weight.w);
    }
    return sum.w[3] == 0.0f ? toLanes(kStill) : sum;
}

[[gnu::flatten]] void skinVertices(const MeshGeometry& mesh, std::span<const glm::mat4> joints, PosedVertices& out) {
    for (std::size_t i = 0; i < out.positions.size(); ++i) {
        const LaneMatrix blend = blendJoints(mesh, joints, i);
        out.positions[i] = fromLanes(blend.turn(out.positions[i]) + blend.w);
        if (out.normals.empty()) continue;

        // The cofactors are the inverse transpose, but for a factor whose sign alone matters.
        const LaneMatrix cofactors{crossLanes(blend.y, blend.z), crossLanes(blend.z, blend.x),
                                   crossLanes(blend.x, blend.y)};
        const float handedness = std::copysign(1.0f, glm::dot(fromLanes(blend.x), fromLanes(cofactors.x)));
        out.normals[i] = fromLanes(handedness * cofactors.turn(out.normals[i]));
        if (!out.tangents.empty()) {
            out.tangents[i] = {fromLanes(blend.turn(out.tangents[i])), handedness * out.tangents[i].w};
        }
    }
}

/// Normalises directions and finds the bounds. False if a position has overflowed.
[[gnu::flatten]] bool finishVertices(const MeshGeometry& mesh, PosedVertices& out) {
    for (std::size_t i = 0; i < out.normals.size(); ++i) out.normals[i] = unitOr(out.normals[i], mesh.normals[i]);
    for (std::size_t i = 0; i < out.tangents.size(); ++i) {
        out.tangents[i] = {unitOr(out.tangents[i], mesh.tangents[i]), out.tangents[i].w};
    }
    Lanes low = Lanes{} + std::numeric_limits<float>::infinity();
    Lanes high = -low;
    Lanes sum{}; // Unlike the extremes, it keeps a NaN.
    for (const glm::vec3& position : out.positions) {
        const Lanes point{position.x, position.y, position.z, 0.0f};
        low = point < low ? point : low;
        high = point > high ? point : high;
        sum += point;
    }
    out.bounds = {fromLanes(low), fromLanes(high)};
    return isFinite(fromLanes(sum));
}

bool isSkinned(const MeshGeometry& mesh, const Pose& pose) {
    return !mesh.influences.empty() && !pose.nodeFromMesh.empty();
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
    return !mesh.morphTargets.empty() || isSkinned(mesh, pose);
}

void deform(const MeshGeometry& mesh, const Pose& pose, PosedVertices& out) {
    copyRestPose(mesh, out);
    const bool morphed = morphVertices(mesh, pose.morphWeights, out);
    const bool skinned = isSkinned(mesh, pose);
    if (skinned) skinVertices(mesh, pose.nodeFromMesh, out);
    if ((morphed || skinned) && !finishVertices(mesh, out)) copyRestPose(mesh, out);
}

} // namespace gnomon
