#pragma once
#include "gltf/document.hpp"

#include <vector>

namespace gnomon::gltf {

/// The document's nodes, known to form trees, and those of them that one scene shows.
struct NodeTree {
    std::vector<int> parents; ///< For each node; -1 for none.
    std::vector<int> shown;   ///< Parents before children, and siblings in order.
};

/// `scene` is an index, or -1 to show every node. Throws `Malformed` for a cycle or a node with two parents,
/// and `LimitError` for one that lies too deep.
NodeTree checkTree(const tinygltf::Model& model, int scene, const LoadContext& context);

} // namespace gnomon::gltf
