#pragma once
#include "scene/change_record.hpp"
#include "scene/node.hpp"
#include "scene/roster.hpp"
#include "scene/slot_map.hpp"

#include <optional>

namespace gnomon {

/// The nodes, their links, and what each inherits: its world matrix and its effective flags.
///
/// An edit only marks what is below it as stale, and stops where the mark is already there. A node is worked
/// out when somebody asks, and a change is recorded only if the result differs. Nothing recurses.
class Tree {
public:
    enum Stale : std::uint8_t { kMatrix = 1U, kFlags = 2U, kAncestry = 4U, kEverything = 7U };

    explicit Tree(ChangeRecord& record);

    Node& operator[](NodeIndex index) { return nodes_[index]; }
    const Node& operator[](NodeIndex index) const { return nodes_[index]; }
    [[nodiscard]] bool contains(NodeId id) const { return nodes_.contains(id); }
    [[nodiscard]] NodeId handle(NodeIndex index) const { return nodes_.handle(index); }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    /// Grows with every `add`, `move` and `remove`.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    NodeIndex add(NodeIndex parent);
    void move(NodeIndex index, NodeIndex parent);
    /// Removes `top` and all below it, children first, and calls `release` for each just before it goes.
    void remove(NodeIndex top, const std::function<void(NodeIndex)>& release);
    /// Costs the lesser of the depth of `index` and the size of the branch.
    [[nodiscard]] bool isInBranch(NodeIndex index, NodeIndex top) const;

    /// Visits `top` and all below it, parents first. `visit` returns false to skip a node's children.
    template <class Visit> void walk(NodeIndex top, const Visit& visit) const {
        for (NodeIndex index = top; index != kNoNode;) index = following(index, top, visit(index));
    }

    void setGrouping(NodeIndex index, Grouping grouping);
    /// With no viewer, billboards are not turned and each `Lod` shows its first child.
    void setViewer(const std::optional<glm::dmat4>& worldFromCamera);
    [[nodiscard]] const std::optional<glm::dmat4>& viewer() const { return viewer_; }

    void invalidate(NodeIndex top, std::uint8_t what);
    /// The node, with `world` and `effective` up to date.
    const Node& resolved(NodeIndex index) {
        if (!awaitingChoice_.empty()) chooseChildren();
        if (nodes_[index].stale != 0) resolvePath(index);
        return nodes_[index];
    }
    /// Brings the record of changes up to date.
    void resolveAll();

private:
    [[nodiscard]] NodeIndex following(NodeIndex index, NodeIndex top, bool descend) const {
        if (descend && nodes_[index].firstChild != kNoNode) return nodes_[index].firstChild;
        while (index != top && nodes_[index].next == kNoNode) index = nodes_[index].parent;
        return index == top ? kNoNode : nodes_[index].next;
    }
    void link(NodeIndex index, NodeIndex parent);
    void unlink(NodeIndex index);
    void chooseLater(NodeIndex index);
    void chooseChildren();
    [[nodiscard]] NodeIndex chosenChild(const Node& node) const;
    void resolvePath(NodeIndex index);
    void resolveMatrix(NodeIndex index);
    void resolveFlags(NodeIndex index);

    ChangeRecord& record_;
    SlotMap<NodeId, Node> nodes_;
    std::uint64_t revision_ = 0;
    MarkedSet stale_;
    std::vector<NodeIndex> path_; // Scratch.
    std::vector<NodeIndex> awaitingChoice_;
    Roster<NodeId> lods_;
    Roster<NodeId> billboards_;
    std::optional<glm::dmat4> viewer_;
};

} // namespace gnomon
