#pragma once
#include <gnomon/scene.hpp>
#include <vector>

namespace gnomon {

/// A mesh after morphing and skinning, in its node's space. Arrays that the mesh lacks are empty.
struct PosedVertices {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    Bounds bounds;
};

/// All that posing needs from a scene, so that many meshes can be posed in parallel.
struct Pose {
    std::vector<float> morphWeights;
    std::vector<glm::mat4> nodeFromMesh; ///< One for each joint; empty without a skin.
};

Pose poseOf(const Scene& scene, NodeId node);

/// True if `pose` can move the mesh's vertices: it has morph targets, or influences and joints.
bool isDeformable(const MeshGeometry& mesh, const Pose& pose);

/// Reuses the storage of `out`.
void deform(const MeshGeometry& mesh, const Pose& pose, PosedVertices& out);

} // namespace gnomon
