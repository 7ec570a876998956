#pragma once
#include "gltf/meshes.hpp"
#include "gltf/node_tree.hpp"

#include <gnomon/scene.hpp>
#include <map>
#include <vector>

namespace gnomon::gltf {

/// Where a document's nodes went in the scene.
struct AddedNodes {
    std::vector<NodeId> ids;                      ///< For each node; null if it was not added.
    std::map<int, std::vector<NodeId>> instances; ///< By node: the children that carry its mesh in its place.
    std::map<int, std::vector<NodeId>> lights;    ///< By light: the nodes that carry it.
    std::map<int, std::vector<NodeId>> cameras;   ///< By camera: the nodes that carry it.

    /// The nodes that carry the mesh of a node that was added.
    [[nodiscard]] std::span<const NodeId> meshCarriers(int node) const;
};

/// Adds the nodes of one scene, with all that they carry.
class Nodes {
public:
    /// Marks the meshes as used, and spends the nodes from the limits.
    Nodes(const Document& document, NodeTree tree, Buffers& buffers, Meshes& meshes, LoadContext& context);

    /// Call it once, after the meshes and materials are ready.
    AddedNodes addTo(Scene& scene, NodeId root);

private:
    /// The accessors of EXT_mesh_gpu_instancing. Those that are left out have no data.
    struct Instancing {
        Accessor translations;
        Accessor rotations;
        Accessor scales;
    };

    std::size_t planInstances(int node);
    NodeId addBare(Scene& scene, int node, NodeId parent);
    void addInstances(Scene& scene, int node, const Instancing& instancing);
    void addMesh(Scene& scene, int node);
    NodeId joint(Scene& scene, int node, NodeId root);
    Skin skinOf(Scene& scene, int index, NodeId root);
    void addSkins(Scene& scene, NodeId root);
    void addLightsAndCameras(Scene& scene);

    const tinygltf::Model& model_;
    NodeTree tree_;
    Buffers& buffers_;
    Meshes& meshes_;
    LoadContext& context_;
    std::map<int, Instancing> instancing_;
    AddedNodes added_;
};

} // namespace gnomon::gltf
