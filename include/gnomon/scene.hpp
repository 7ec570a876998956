#pragma once
#include <functional>
#include <gnomon/animation.hpp>
#include <gnomon/atmosphere.hpp>
#include <gnomon/bounds.hpp>
#include <gnomon/camera.hpp>
#include <gnomon/ids.hpp>
#include <gnomon/light.hpp>
#include <gnomon/material.hpp>
#include <gnomon/mesh.hpp>
#include <gnomon/transform.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gnomon {

/// A mesh with its surface.
struct Shape {
    Mesh mesh;             ///< Never null.
    MaterialId material{}; ///< The null handle is a default `Material`.
    bool operator==(const Shape&) const = default;
};

/// Joints that bend a node's meshes. As in glTF, the node's own transform then has no effect on them.
struct Skin {
    std::vector<NodeId> joints;         ///< A removed joint no longer moves its vertices.
    std::vector<glm::mat4> inverseBind; ///< Joint from mesh, one for each joint.
    bool operator==(const Skin&) const = default;
};

/// Shows every child.
struct Group {
    bool operator==(const Group&) const = default;
};
/// Shows one child.
struct Switch {
    int choice = -1; ///< Its index; any other number shows none.
    bool operator==(const Switch&) const = default;
};
/// Shows one child, by distance from the camera.
struct Lod {
    std::vector<double> ranges; ///< Increasing, in the node's units. Child i shows up to `ranges[i]`.
    glm::dvec3 center{0.0};     ///< Where the distance is measured to.
    bool operator==(const Lod&) const = default;
};
/// Turns its +Z axis to the camera.
struct Billboard {
    glm::dvec3 axis{0.0, 1.0, 0.0}; ///< What it turns about. Zero turns freely, with the camera's up.
    bool operator==(const Billboard&) const = default;
};
/// How a node treats its children.
using Grouping = std::variant<Group, Switch, Lod, Billboard>;

/// A hint for the shadow cache. It never changes the picture.
enum class Mobility { observed, fixed, moving };

/// Switches that hold for a node and all below it.
struct NodeFlags {
    bool visible = true;                    ///< False hides shapes and lights.
    bool castShadows = true;                ///< False lets light through.
    bool receiveShadows = true;             ///< False is lit as if nothing blocked the light.
    Mobility mobility = Mobility::observed; ///< `observed` takes the parent's.
    bool operator==(const NodeFlags&) const = default;
};

class SceneState;

/// A tree of nodes, each of which may carry shapes, a light and a camera. It needs no GL context.
/// Every edit is recorded, so that a renderer pays for what changed and not for the scene's size.
/// A stale handle or a value that is not finite throws `UsageError` and changes nothing. A finite value
/// outside its range is stored as the nearest one inside.
/// References and pointers that it returns last until the next edit. Use it from one thread at a time.
class Scene {
public:
    Scene();
    ~Scene();
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// The top of the tree, which cannot be removed. A null `parent` or `owner` below means this.
    [[nodiscard]] NodeId root() const;
    /// Adds an empty node as `parent`'s last child.
    NodeId addNode(const Transform& transform = {}, NodeId parent = {}, std::string name = {});
    /// Adds a node that carries one shape.
    NodeId add(Shape shape, const Transform& transform = {}, NodeId parent = {});
    /// Adds a node that carries a light.
    NodeId add(const Light& light, const Transform& transform = {}, NodeId parent = {});
    /// Adds a node that carries a camera.
    NodeId add(const Camera& camera, const Transform& transform = {}, NodeId parent = {});
    /// Removes a node, all below it, and what they own.
    void remove(NodeId node);
    /// Makes `node` the last child of `parent`, keeping its local transform. A cycle throws.
    void reparent(NodeId node, NodeId parent);

    /// False for a stale or null handle.
    [[nodiscard]] bool contains(NodeId node) const;
    /// Counts the root too.
    [[nodiscard]] std::size_t nodeCount() const;
    /// Null for the root.
    [[nodiscard]] NodeId parent(NodeId node) const;
    /// In order.
    [[nodiscard]] std::vector<NodeId> children(NodeId node) const;
    /// Visits `from` and all below it, parents first. `visit` may edit nodes, but not add, remove or reparent.
    void traverse(const std::function<void(NodeId)>& visit, NodeId from = {}) const;
    /// The first node of that name in traversal order, or null.
    [[nodiscard]] NodeId find(std::string_view name) const;
    /// Names need not be unique.
    [[nodiscard]] const std::string& name(NodeId node) const;
    void setName(NodeId node, std::string name); ///< See `name`.

    /// The node's place in its parent.
    [[nodiscard]] const Transform& transform(NodeId node) const;
    void setTransform(NodeId node, const Transform& transform); ///< See `transform`.
    /// Sets any affine transform, shear included. `transform` then gives the nearest without shear.
    void setMatrix(NodeId node, const glm::dmat4& parentFromNode);
    /// World from node.
    [[nodiscard]] const glm::dmat4& worldMatrix(NodeId node) const;
    /// A world-space box around the visible shapes at and below `node`. Visits them all.
    [[nodiscard]] Bounds bounds(NodeId node = {}) const;

    /// The node's own switches.
    [[nodiscard]] const NodeFlags& flags(NodeId node) const;
    void setFlags(NodeId node, const NodeFlags& flags); ///< See `flags`.
    /// The switches that result from its own, its ancestors', and their `Switch` and `Lod` choices.
    [[nodiscard]] NodeFlags effectiveFlags(NodeId node) const;
    /// How it treats its children.
    [[nodiscard]] const Grouping& grouping(NodeId node) const;
    void setGrouping(NodeId node, Grouping grouping); ///< See `grouping`.

    /// What the node draws.
    [[nodiscard]] std::span<const Shape> shapes(NodeId node) const;
    void setShapes(NodeId node, std::vector<Shape> shapes); ///< See `shapes`.
    /// Bends the node's meshes. A skin with no joints removes it.
    void setSkin(NodeId node, Skin skin);
    /// The node's skin, or null.
    [[nodiscard]] const Skin* skin(NodeId node) const;
    /// One for each morph target of the node's meshes; missing ones are 0.
    [[nodiscard]] std::span<const float> morphWeights(NodeId node) const;
    void setMorphWeights(NodeId node, std::vector<float> weights); ///< See `morphWeights`.

    /// The node's light, or null.
    [[nodiscard]] const Light* light(NodeId node) const;
    void setLight(NodeId node, const std::optional<Light>& light); ///< Adds, replaces or removes it.
    /// The nodes with lights, in the order they got them.
    [[nodiscard]] std::vector<NodeId> lights() const;
    /// The node's camera, or null.
    [[nodiscard]] const Camera* camera(NodeId node) const;
    void setCamera(NodeId node, const std::optional<Camera>& camera); ///< Adds, replaces or removes it.
    /// The nodes with cameras, in the order they got them.
    [[nodiscard]] std::vector<NodeId> cameras() const;
    /// What a node's camera sees now. Throws `UsageError` if it has none.
    [[nodiscard]] View view(NodeId node) const;

    /// Gives the scene a VRML world's surroundings, for as long as `node` exists.
    void setAtmosphere(NodeId node, Atmosphere atmosphere);
    /// The first node that has an atmosphere, or null.
    [[nodiscard]] NodeId atmosphereNode() const;
    /// That node's atmosphere, or null.
    [[nodiscard]] const Atmosphere* atmosphere() const;

    /// Adds a material, which lives as long as `owner` or any shape that uses it.
    MaterialId addMaterial(Material material, NodeId owner = {});
    /// The null handle gives the default material.
    [[nodiscard]] const Material& material(MaterialId id) const;
    void setMaterial(MaterialId id, Material material); ///< Changes every shape that uses it.
    /// Every living material.
    [[nodiscard]] std::vector<MaterialId> materials() const;

    /// Adds an animation, which lives as long as `owner`. It takes effect at the next `setTime`.
    AnimationId addAnimation(Animation animation, NodeId owner = {});
    /// Its `duration` is filled in.
    [[nodiscard]] const Animation& animation(AnimationId id) const;
    void setPlaying(AnimationId id, bool playing); ///< See `Animation::playing`.
    /// In the order they were added.
    [[nodiscard]] std::vector<AnimationId> animations() const;
    /// Poses the scene as its playing animations have it at `seconds`.
    void setTime(double seconds);
    /// The last `setTime`, in seconds.
    [[nodiscard]] double time() const;
    /// The longest playing animation, in seconds; 0 for a still scene.
    [[nodiscard]] double duration() const;

    /// Resolves `Lod` and `Billboard` nodes for a camera's pose. A renderer calls it for each frame.
    void faceViewer(const glm::dmat4& worldFromCamera);

private:
    friend class SceneState;
    std::unique_ptr<SceneState> state_;
};

} // namespace gnomon
