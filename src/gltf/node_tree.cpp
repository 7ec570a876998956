#include "gltf/node_tree.hpp"

#include "gltf/faults.hpp"

#include <algorithm>
#include <ranges>

namespace gnomon::gltf {
namespace {

std::vector<int> parentsOf(const tinygltf::Model& model) {
    std::vector<int> parents(model.nodes.size(), -1);
    for (int node = 0; node < std::ssize(parents); ++node) {
        for (const int child : entry(model.nodes, node).children) {
            int& parent = entry(parents, child);
            if (parent >= 0 && parent != node) {
                fail("nodes[{}].children: node {} is already a child of node {}, which makes a cycle or gives it two "
                     "parents",
                     node, child, parent);
            }
            parent = node;
        }
    }
    return parents;
}

/// `roots` and all below them, each once. Depths are counted from the roots.
std::vector<int> walkFrom(const std::vector<int>& roots, const tinygltf::Model& model, const LoadContext& context) {
    struct Pending {
        int node;
        std::size_t depth;
    };
    std::vector<Pending> pending;
    for (const int root : std::views::reverse(roots)) pending.push_back({root, 1});
    std::vector<bool> visited(model.nodes.size());
    std::vector<int> order;
    while (!pending.empty()) {
        const auto [node, depth] = pending.back();
        pending.pop_back();
        if (entry(visited, node)) continue;
        entry(visited, node) = true;
        context.check(Limit::nesting, depth);
        order.push_back(node);
        for (const int child : std::views::reverse(entry(model.nodes, node).children)) {
            pending.push_back({child, depth + 1});
        }
    }
    return order;
}

/// With one parent each, the nodes that no root leads to are on a cycle or below one.
[[noreturn]] void reportCycle(const std::vector<int>& parents, const std::vector<int>& reached) {
    std::vector<bool> isReached(parents.size());
    for (const int node : reached) entry(isReached, node) = true;
    auto node = int(std::ranges::find(isReached, false) - isReached.begin());
    for (std::size_t step = 0; step < parents.size(); ++step) node = entry(parents, node);
    fail("nodes[{}].children: forms a cycle; the node is below itself", node);
}

/// Some exporters list a scene's every node, not only those at the top.
std::vector<int> topmost(std::vector<int> listed, const std::vector<int>& parents, const std::vector<int>& everyNode) {
    std::vector<bool> inScene(parents.size());
    for (const int node : listed) entry(inScene, node) = true;
    const auto parentIsInScene = [&](int node) {
        return entry(parents, node) >= 0 && entry(inScene, entry(parents, node));
    };
    for (const int node : everyNode) {
        if (parentIsInScene(node)) entry(inScene, node) = true;
    }
    std::erase_if(listed, parentIsInScene);
    return listed;
}

} // namespace

NodeTree checkTree(const tinygltf::Model& model, int scene, const LoadContext& context) {
    NodeTree tree{.parents = parentsOf(model)};
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(tree.parents); ++node) {
        if (entry(tree.parents, node) < 0) roots.push_back(node);
    }
    tree.shown = walkFrom(roots, model, context);
    if (tree.shown.size() < tree.parents.size()) reportCycle(tree.parents, tree.shown);
    if (scene >= 0) {
        tree.shown = walkFrom(topmost(entry(model.scenes, scene).nodes, tree.parents, tree.shown), model, context);
    }
    return tree;
}

} // namespace gnomon::gltf
