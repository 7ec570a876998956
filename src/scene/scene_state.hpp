#pragma once
#include "scene/playback.hpp"
#include "scene/tree.hpp"

namespace gnomon {

struct SharedMaterial {
    Material material;
    std::size_t users = 0; ///< Its owner, and the shapes that have it.
};

/// What is behind a `Scene`.
class SceneState {
public:
    /// World matrices are worked out on demand, so even a constant scene's state changes.
    static SceneState& of(const Scene& scene) { return *scene.state_; }

    /// Each throws `UsageError` for a stale handle.
    [[nodiscard]] NodeIndex indexOf(NodeId id) const {
        if (!tree.contains(id)) throwStale("node");
        return id.index;
    }
    [[nodiscard]] NodeIndex indexOrRoot(NodeId id) const { return id ? indexOf(id) : kRootNode; }
    Node& node(NodeId id) { return tree[indexOf(id)]; }
    /// Empty ones, for a node that has none.
    [[nodiscard]] const NodeExtras& extras(NodeIndex index) const;
    [[nodiscard]] const NodeExtras& extras(NodeId id) const { return extras(indexOf(id)); }
    SharedMaterial& material(MaterialId id);
    [[noreturn]] static void throwStale(const char* what);

    /// Throws `UsageError` for a shape with no mesh or with a stale material.
    void check(const Shape& shape);

    /// These return true if the value differs from the one that was there.
    bool setTransform(NodeIndex index, const Transform& transform);
    bool setMatrix(NodeIndex index, const glm::dmat4& affine);
    bool setMorphWeights(NodeIndex index, std::vector<float> weights);
    bool setMaterial(std::uint32_t index, Material material);
    bool setFlags(NodeIndex index, const NodeFlags& flags);
    bool setLight(NodeIndex index, Light light);

    void setShapes(NodeIndex index, std::vector<Shape> shapes);
    void setSkin(NodeIndex index, Skin skin);
    /// Records a change to the node's shapes or light.
    void report(NodeIndex index, std::uint8_t what);
    /// Lets go of all that a node holds, before its removal.
    void release(NodeIndex index);

    ChangeRecord record;
    Tree tree{record};
    SlotMap<MaterialId, SharedMaterial> materials;
    const Material defaultMaterial;
    Playback playback;
    Roster<NodeId> lights;
    Roster<NodeId> cameras;
    Roster<NodeId> atmospheres;

private:
    void releaseMaterial(MaterialId id);

    const NodeExtras noExtras_{};
};

} // namespace gnomon
