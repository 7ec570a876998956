#include "plan/box_tree.hpp"

#include <algorithm>
#include <bit>
#include <glm/vector_relational.hpp>
#include <utility>

namespace gnomon {
namespace {

// Insertions do not rebalance. One that lands this deep has the tree rebuilt.
constexpr int kDeepestLeaf = 64;

bool encloses(const Bounds& outer, const Bounds& inner) {
    return glm::all(glm::lessThanEqual(outer.min, inner.min)) && glm::all(glm::lessThanEqual(inner.max, outer.max));
}

double girth(const Bounds& box) {
    const glm::dvec3 size = box.max - box.min;
    return size.x + size.y + size.z;
}

Bounds joined(Bounds a, const Bounds& b) {
    a.add(b);
    return a;
}

} // namespace

struct BoxTree::Centroid {
    glm::vec3 at;
    std::uint32_t leaf;
};

Volume Volume::around(const Bounds& box) {
    return {{glm::dvec4(1, 0, 0, -box.min.x), glm::dvec4(0, 1, 0, -box.min.y), glm::dvec4(0, 0, 1, -box.min.z),
             glm::dvec4(-1, 0, 0, box.max.x), glm::dvec4(0, -1, 0, box.max.y), glm::dvec4(0, 0, -1, box.max.z)}};
}

void BoxTree::set(std::uint32_t item, const Bounds& box) {
    std::uint32_t& leaf = grownTo(leafOf_, item, kNoSlot);
    if (leaf == kNoSlot) {
        leaf = nodes_.add();
        nodes_[leaf].item = item;
    }
    nodes_[leaf].box = box;
    const std::uint32_t parent = nodes_[leaf].parent;
    if (parent != kNoSlot && encloses(nodes_[parent].box, box)) return;
    detach(leaf);
    waiting_.push_back(item);
}

void BoxTree::erase(std::uint32_t item) {
    if (item >= leafOf_.size() || leafOf_[item] == kNoSlot) return;
    detach(leafOf_[item]);
    nodes_.remove(leafOf_[item]);
    leafOf_[item] = kNoSlot;
}

void BoxTree::commit() {
    const auto insert = [this](std::uint32_t item) {
        const std::uint32_t leaf = leafOf_[item];
        return leaf == kNoSlot || leaf == root_ || nodes_[leaf].parent != kNoSlot || attach(leaf);
    };
    if (4 * waiting_.size() > nodes_.count() || !std::ranges::all_of(waiting_, insert)) rebuild();
    waiting_.clear();
}

void BoxTree::replaceChild(std::uint32_t parent, std::uint32_t from, std::uint32_t to) {
    nodes_[to].parent = parent;
    if (parent == kNoSlot) {
        root_ = to;
    } else {
        nodes_[parent].children[nodes_[parent].children[0] == from ? 0 : 1] = to;
    }
}

void BoxTree::detach(std::uint32_t leaf) {
    if (leaf == root_) root_ = kNoSlot;
    const std::uint32_t fork = std::exchange(nodes_[leaf].parent, kNoSlot);
    if (fork == kNoSlot) return;
    const auto [first, second] = nodes_[fork].children;
    std::uint32_t above = nodes_[fork].parent;
    replaceChild(above, fork, first == leaf ? second : first);
    nodes_.remove(fork);
    for (; above != kNoSlot; above = nodes_[above].parent) {
        Node& node = nodes_[above];
        const Bounds tight = joined(nodes_[node.children[0]].box, nodes_[node.children[1]].box);
        if (std::exchange(node.box, tight) == tight) break;
    }
}

bool BoxTree::attach(std::uint32_t leaf) {
    if (root_ == kNoSlot) {
        root_ = leaf;
        return true;
    }
    const Bounds box = nodes_[leaf].box;
    const auto cost = [&](std::uint32_t node) {
        return girth(joined(nodes_[node].box, box)) - 0.9 * girth(nodes_[node].box);
    };
    std::uint32_t sibling = root_;
    int depth = 0;
    for (; nodes_[sibling].item == kNoSlot && girth(nodes_[sibling].box) > girth(box); ++depth) {
        nodes_[sibling].box.add(box);
        const auto [first, second] = nodes_[sibling].children;
        sibling = cost(first) <= cost(second) ? first : second;
    }
    const std::uint32_t fork = nodes_.add();
    nodes_[fork].box = joined(nodes_[sibling].box, box);
    nodes_[fork].children = {sibling, leaf};
    replaceChild(nodes_[sibling].parent, sibling, fork);
    nodes_[sibling].parent = nodes_[leaf].parent = fork;
    return depth < kDeepestLeaf;
}

void BoxTree::rebuild() {
    const Slots<Node> old = std::exchange(nodes_, {});
    std::vector<Centroid> leaves;
    for (const std::uint32_t leaf : leafOf_)
        if (leaf != kNoSlot) leaves.push_back({glm::clamp(old[leaf].box.center(), -1e37, 1e37), leaf});
    root_ = leaves.empty() ? kNoSlot : build(leaves, old, kNoSlot);
}

std::uint32_t BoxTree::build(std::span<Centroid> leaves, const Slots<Node>& old, std::uint32_t parent) {
    const std::uint32_t node = nodes_.add();
    if (leaves.size() == 1) {
        nodes_[node] = {.box = old[leaves[0].leaf].box, .parent = parent, .item = old[leaves[0].leaf].item};
        leafOf_[nodes_[node].item] = node;
        return node;
    }
    glm::vec3 low = leaves[0].at;
    glm::vec3 high = low;
    for (const Centroid& centroid : leaves) {
        low = glm::min(low, centroid.at);
        high = glm::max(high, centroid.at);
    }
    const glm::vec3 size = high - low;
    int axis = size.y > size.x ? 1 : 0;
    if (size.z > size[axis]) axis = 2;
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + std::ptrdiff_t(half), {},
                             [axis](const Centroid& centroid) { return centroid.at[axis]; });
    const std::uint32_t first = build(leaves.first(half), old, node);
    const std::uint32_t second = build(leaves.subspan(half), old, node);
    nodes_[node] = {joined(nodes_[first].box, nodes_[second].box), parent, {first, second}};
    return node;
}

std::int64_t BoxTree::query(const Volume& volume, std::vector<std::uint32_t>& items) const {
    std::int64_t tested = 0;
    if (root_ != kNoSlot) descend(root_, volume, (1U << volume.planes.size()) - 1, items, tested);
    return tested;
}

// `planes` has a bit for each plane that the parent's box crosses.
void BoxTree::descend(std::uint32_t node, const Volume& volume, unsigned planes, std::vector<std::uint32_t>& items,
                      std::int64_t& tested) const {
    const Node& here = nodes_[node];
    tested += planes != 0 ? 1 : 0;
    for (unsigned left = planes; left != 0; left &= left - 1) {
        const auto index = unsigned(std::countr_zero(left));
        const glm::dvec4& plane = volume.planes[index];
        const glm::dvec3 a = glm::dvec3(plane) * here.box.min;
        const glm::dvec3 b = glm::dvec3(plane) * here.box.max;
        if (std::max(a.x, b.x) + std::max(a.y, b.y) + std::max(a.z, b.z) + plane.w < 0.0) return;
        if (std::min(a.x, b.x) + std::min(a.y, b.y) + std::min(a.z, b.z) + plane.w >= 0.0) planes &= ~(1U << index);
    }
    if (here.item != kNoSlot) {
        items.push_back(here.item);
    } else {
        for (const std::uint32_t child : here.children) descend(child, volume, planes, items, tested);
    }
}

} // namespace gnomon
