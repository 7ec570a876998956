#pragma once
#include "app/viewer/workspace.hpp"

#include <set>

// Each lays out widgets in the ImGui window that is open.
namespace gnomon::app {

/// The node tree, the selected node, and the animations.
class TreePanel {
public:
    void layOut(Workspace& workspace);

private:
    struct Row {
        NodeId node;
        int depth;
        bool branch;
    };

    void follow(const Workspace& workspace);
    void listRows(const Scene& scene);
    void layOutRow(Workspace& workspace, const Row& row);

    int loads_ = -1;
    NodeId revealed_;
    std::string filter_;
    std::set<NodeId> open_;
    std::vector<Row> rows_; ///< Kept, so that a frame costs the rows in sight, however large the scene.
    bool stale_ = true;
    bool scrollToSelection_ = false;
};

/// A control for each row of the settings table.
class SettingsPanel {
public:
    void layOut(Workspace& workspace);
    /// The control of one row.
    void layOutSetting(Workspace& workspace, std::string_view name);

private:
    std::string draft_; ///< What is being typed.
};

/// The lights, and all that can be changed about the selected one.
void layOutLights(Workspace& workspace);
/// The views that explain the shadows, and the shadow budget.
void layOutShadows(Workspace& workspace, SettingsPanel& settings);
/// Frame times, work and memory.
void layOutStatistics(const Workspace& workspace);

/// Puts a node at a point in the world.
void moveNode(Workspace& workspace, NodeId node, const glm::dvec3& position);

} // namespace gnomon::app
