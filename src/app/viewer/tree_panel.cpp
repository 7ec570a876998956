#include "app/viewer/panels.hpp"
#include "app/viewer/widgets.hpp"

#include <algorithm>
#include <imgui_stdlib.h>
#include <spdlog/fmt/fmt.h>
#include <utility>

namespace gnomon::app {
namespace {

/// Levels that are indented. Deeper ones line up with the last.
constexpr int kDeepestIndent = 12;

bool containsInAnyCase(std::string_view text, std::string_view part) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    return !std::ranges::search(text, part, {}, lower, lower).empty();
}

void layOutNode(Workspace& workspace, NodeId node) {
    Scene& scene = workspace.scene;
    heading(nodeLabel(scene, node).c_str());
    const glm::dvec3 at = scene.worldMatrix(node)[3];
    figure("Position", fmt::format("{:.4g}, {:.4g}, {:.4g}", at.x, at.y, at.z));
    std::int64_t triangles = 0;
    for (const Shape& shape : scene.shapes(node)) {
        if (shape.mesh->topology == Topology::triangles) triangles += std::ssize(shape.mesh->indices) / 3;
    }
    figure("Own triangles", grouped(triangles));

    NodeFlags flags = scene.flags(node);
    ImGui::Checkbox("Visible", &flags.visible);
    ImGui::SameLine();
    ImGui::Checkbox("Casts", &flags.castShadows);
    ImGui::SameLine();
    ImGui::Checkbox("Receives", &flags.receiveShadows);
    if (flags != scene.flags(node)) workspace.edit([&] { scene.setFlags(node, flags); });
    ImGui::SameLine();
    if (ImGui::Button("Frame")) workspace.attempt([&] { workspace.navigator.frame(node); });
}

void layOutAnimations(Workspace& workspace) {
    Scene& scene = workspace.scene;
    const std::vector<AnimationId> animations = scene.animations();
    if (animations.empty() || !ImGui::CollapsingHeader("Animations")) return;
    const float rows = std::min(float(animations.size()), 5.5f);
    ImGui::BeginChild("animations", {0.0f, rows * ImGui::GetFrameHeightWithSpacing()});
    visibleRows(animations.size(), [&](std::size_t index) {
        const Animation& animation = scene.animation(animations[index]);
        const std::string name =
            animation.name.empty() ? fmt::format("Animation {}", index) : printable(animation.name);
        const std::string label = fmt::format("{}, {:.3g} s", name, animation.duration);
        if (bool playing = animation.playing; ImGui::Checkbox("##playing", &playing)) {
            workspace.edit([&] {
                scene.setPlaying(animations[index], playing);
                scene.setTime(scene.time());
            });
        }
        ImGui::SameLine();
        plainText(label);
    });
    ImGui::EndChild();
}

} // namespace

void TreePanel::layOut(Workspace& workspace) {
    follow(workspace);
    layOutAnimations(workspace);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const std::string prompt =
        fmt::format("Find among {} nodes", grouped(std::int64_t(workspace.scene.nodeCount()) - 1));
    stale_ |= ImGui::InputTextWithHint("##find", prompt.c_str(), &filter_);
    if (stale_) listRows(workspace.scene);

    ImGui::BeginChild("rows", {0.0f, -em(workspace.selection ? 7.0f : 2.0f)});
    if (std::exchange(scrollToSelection_, false)) {
        const auto row = float(std::ranges::find(rows_, workspace.selection, &Row::node) - rows_.begin());
        ImGui::SetScrollY(row * ImGui::GetTextLineHeightWithSpacing() - 0.5f * ImGui::GetWindowHeight());
    }
    visibleRows(rows_.size(), [&](std::size_t index) { layOutRow(workspace, rows_[index]); });
    ImGui::EndChild();
    ImGui::Separator();
    workspace.selection ? layOutNode(workspace, workspace.selection) : hint("Click a node, here or in the picture.");
}

/// Starts afresh for a new scene, and opens the way to a node that was selected elsewhere.
void TreePanel::follow(const Workspace& workspace) {
    const Scene& scene = workspace.scene;
    if (std::exchange(loads_, workspace.loads) != workspace.loads) {
        open_.clear();
        for (auto only = scene.children(scene.root()); only.size() == 1; only = scene.children(only.front())) {
            open_.insert(only.front());
        }
        revealed_ = {};
        stale_ = true;
    }
    if (std::exchange(revealed_, workspace.selection) == workspace.selection || !revealed_) return;
    for (NodeId above = scene.parent(revealed_); above; above = scene.parent(above)) open_.insert(above);
    stale_ = scrollToSelection_ = true;
}

void TreePanel::listRows(const Scene& scene) {
    stale_ = false;
    rows_.clear();
    if (!filter_.empty()) {
        scene.traverse([&](NodeId node) {
            if (containsInAnyCase(scene.name(node), filter_)) rows_.push_back({node, 0, false});
        });
        return;
    }
    std::vector<Row> pending{{scene.root(), -1, true}};
    while (!pending.empty()) {
        const Row row = pending.back();
        pending.pop_back();
        const std::vector<NodeId> children = scene.children(row.node);
        if (row.depth >= 0) rows_.push_back({row.node, row.depth, !children.empty()});
        if (row.depth >= 0 && !open_.contains(row.node)) continue;
        std::for_each(children.rbegin(), children.rend(),
                      [&](NodeId child) { pending.push_back({child, row.depth + 1, false}); });
    }
}

void TreePanel::layOutRow(Workspace& workspace, const Row& row) {
    ImGuiTreeNodeFlags style =
        ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth;
    if (!row.branch) style |= ImGuiTreeNodeFlags_Leaf;
    if (row.node == workspace.selection) style |= ImGuiTreeNodeFlags_Selected;
    const bool visible = workspace.scene.effectiveFlags(row.node).visible;
    ImGui::SetCursorPosX(em(float(std::min(row.depth, kDeepestIndent))));
    ImGui::SetNextItemOpen(open_.contains(row.node));
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(visible ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    ImGui::TreeNodeEx("node", style, "%s", nodeLabel(workspace.scene, row.node).c_str());
    ImGui::PopStyleColor();
    if (ImGui::IsItemToggledOpen()) {
        if (open_.erase(row.node) == 0) open_.insert(row.node);
        stale_ = true;
    } else if (ImGui::IsItemClicked()) {
        workspace.selection = revealed_ = row.node;
    }
}

} // namespace gnomon::app
