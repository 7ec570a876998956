#pragma once
#include "plan/light_table.hpp"
#include "plan/material_table.hpp"
#include "plan/mesh_table.hpp"
#include "scene/change_feed.hpp"

#include <glm/mat4x3.hpp>

namespace gnomon {

/// One shape in its place.
struct Instance {
    Bounds bounds; ///< Empty if it is hidden.
    glm::dmat4x3 world{1.0};
    std::uint32_t mesh = kNoSlot;
    std::uint32_t material = 0;
    float scale = 1.0f; ///< The most that `world` stretches an axis.
    bool mirrored = false;
    bool moving = false; ///< Kept out of the static shadow layers.
    NodeFlags flags{.visible = false};
    std::uint32_t node = 0;
    std::uint32_t scope = 0;      ///< See `LightTable::scopeOf`.
    std::uint32_t next = kNoSlot; ///< The node's next shape.
    std::uint32_t lastMoved = 0;  ///< A frame number; 0 if it is not watched for coming to rest.
};

/// Lines and points without normals cannot be lit.
inline bool isUnlit(const MaterialFeatures& features, const MeshEntry& mesh) {
    return features.shading == Shading::unlit || features.shading == Shading::vrmlUnlit ||
           (mesh.source->topology != Topology::triangles && !mesh.layout.normals);
}

/// A place where shadows may have changed.
struct Disturbance {
    Bounds box;
    float shift = 0.0f;       ///< The most that the caster moved, in metres; 0 if it only changed layers.
    bool staticLayer = false; ///< The caster was, or now is, a static one.
};

/// A scene as flat tables, patched from its record of changes.
class SceneTables {
public:
    /// Applies changes from `scene`, which must be the scene that these tables were started on.
    /// Returns true if anything that is drawn is now different.
    bool apply(const Scene& scene, const Changes& changes);
    /// Counts a real-time frame: movers that have long been at rest become static.
    void tick();
    /// Places or removes the floor that shows only shadows: a unit square in the XZ plane.
    void setGround(const std::optional<glm::dmat4>& world);

    const Instance& operator[](std::uint32_t index) const { return instances_[index]; }
    [[nodiscard]] std::size_t instanceCount() const { return instances_.count(); }
    /// The visible instances.
    [[nodiscard]] const BoxTree& tree() const { return tree_; }
    [[nodiscard]] Casting casting(const Instance& instance) const;
    /// Where casters changed since the last call.
    std::vector<Disturbance> takeDisturbances() { return std::exchange(disturbances_, {}); }

    MeshTable meshes;
    MaterialTable materials;
    LightTable lights;

private:
    /// An instance whose new state waits for its mesh to be deformed.
    struct Placement {
        std::uint32_t instance;
        NodeId node;
        bool deformed;
    };

    void removeShapes(std::uint32_t first);
    void readShapes(const Scene& scene, const NodeChange& change, std::vector<Placement>& placements);
    [[nodiscard]] bool hasShapes(std::uint32_t first, std::span<const Shape> shapes, const Pose& pose) const;
    void place(std::uint32_t index, const glm::dmat4x3& world, const NodeFlags& flags, bool deformed);
    void readMaterials(const Scene& scene, std::span<const MaterialId> edited);
    void disturb(const Instance& instance, float shift);

    Slots<Instance> instances_;
    std::vector<std::uint32_t> firstOfNode_;
    std::vector<NodeId> nodes_; ///< By index: the handles that have instances.
    BoxTree tree_;
    std::vector<std::uint32_t> watched_;
    std::vector<Disturbance> disturbances_;
    std::uint32_t ground_ = kNoSlot;
    std::uint32_t frame_ = 1;
    bool changed_ = false;
};

} // namespace gnomon
