#include "scene/survey.hpp"

#include "scene/scene_state.hpp"

namespace gnomon {

void forEachVisibleShape(const Scene& scene, NodeId top, const std::function<void(const PlacedShape&)>& visit) {
    SceneState& state = SceneState::of(scene);
    PosedVertices posed;
    state.tree.walk(state.indexOrRoot(top), [&](NodeIndex index) {
        const Node& node = state.tree.resolved(index);
        if (!node.effective.visible) return false;
        const Pose pose = node.extras && !node.shapes.empty() ? poseOf(scene, state.tree.handle(index)) : Pose{};
        for (const auto& [mesh, material] : node.shapes) {
            if (mesh->indices.empty()) continue;
            const bool deformable = isDeformable(*mesh, pose);
            if (deformable) deform(*mesh, pose, posed);
            visit({.mesh = mesh.get(),
                   .positions = deformable ? posed.positions : mesh->positions,
                   .worldFromMesh = &node.world,
                   .bounds = (deformable ? posed.bounds : mesh->bounds).transformed(node.world),
                   .material = &scene.material(material),
                   .castsShadows = node.effective.castShadows});
        }
        return true;
    });
}

Survey::Survey(const Scene& scene, NodeId top) {
    if (!top) shapes_.reserve(scene.nodeCount());
    forEachVisibleShape(scene, top, [this](PlacedShape shape) {
        // A shape scaled to nothing is a common way to hide it.
        if (glm::dmat3(*shape.worldFromMesh) == glm::dmat3(0.0)) return;
        if (shape.positions.data() != shape.mesh->positions.data()) {
            shape.positions = posed_.emplace_back(shape.positions.begin(), shape.positions.end());
        }
        bounds_.add(shape.bounds);
        shapes_.push_back(shape);
    });
}

WithoutViewer::WithoutViewer(const Scene& scene) : scene_(scene), viewer_(SceneState::of(scene).tree.viewer()) {
    SceneState::of(scene_).tree.setViewer(std::nullopt);
}

WithoutViewer::~WithoutViewer() {
    SceneState::of(scene_).tree.setViewer(viewer_);
}

} // namespace gnomon
