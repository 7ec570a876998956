#include "app/viewer/markers.hpp"

#include "app/viewer/panels.hpp"
#include "app/viewer/widgets.hpp"

namespace gnomon::app {
namespace {

constexpr float kHandleEms = 0.6f;

/// Draws the part of a line that is in front of the camera.
void drawEdge(const Viewport& viewport, glm::dvec3 from, glm::dvec3 to) {
    if (viewport.depthOf(from) < viewport.depthOf(to)) std::swap(from, to);
    const double far = viewport.depthOf(from);
    const double near = viewport.depthOf(to);
    if (far <= 0.0) return;
    if (const double least = 0.01 * far; near < least) to = glm::mix(from, to, (far - least) / (far - near));
    ImGui::GetBackgroundDrawList()->AddLine(toImGui(viewport.pixelOf(from)), toImGui(viewport.pixelOf(to)),
                                            ImGui::GetColorU32(kAccent), em(0.1f));
}

void drawDot(ImVec2 at, const Light& light, bool selected) {
    constexpr int kSides = 12;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddCircleFilled(at, em(0.33f), IM_COL32(0, 0, 0, 200), kSides);
    if (light.enabled) canvas.AddCircleFilled(at, em(0.22f), ImGui::GetColorU32(swatchOf(light)), kSides);
    if (selected) canvas.AddCircle(at, em(kHandleEms), IM_COL32_WHITE, 0, em(0.12f));
}

/// An invisible button on a lamp, which keeps the mouse from the camera.
void layOutHandle(Workspace& workspace, const Viewport& viewport, NodeId lamp) {
    const glm::dvec3 position = workspace.scene.worldMatrix(lamp)[3];
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0.0f, 0.0f});
    const Box box("handle", toImGui(viewport.pixelOf(position)), {0.5f, 0.5f}, {em(2 * kHandleEms), em(2 * kHandleEms)},
                  ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                      ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    ImGui::InvisibleButton("lamp", ImGui::GetWindowSize());
    if (ImGui::IsItemActivated()) workspace.selection = lamp;
    const ImGuiIO& io = ImGui::GetIO();
    const bool moved = io.MouseDelta.x != 0.0f || io.MouseDelta.y != 0.0f;
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && moved) {
        moveNode(workspace, lamp, viewport.rayThrough({io.MousePos.x, io.MousePos.y}).at(viewport.depthOf(position)));
    }
}

} // namespace

void outlineSelection(const Workspace& workspace) {
    if (!workspace.selection) return;
    const Bounds bounds = workspace.scene.bounds(workspace.selection);
    if (bounds.empty()) return;
    const Viewport viewport = workspace.navigator.viewport();
    for (int corner = 0; corner < 8; ++corner) {
        for (const int axis : {1, 2, 4}) {
            if ((corner & axis) == 0) drawEdge(viewport, bounds.corner(corner), bounds.corner(corner | axis));
        }
    }
}

void layOutLampHandles(Workspace& workspace) {
    const Viewport viewport = workspace.navigator.viewport();
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const bool holding = ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    NodeId handled;
    double nearest = em(kHandleEms);
    for (const NodeId node : workspace.scene.lights()) {
        const Light& light = *workspace.scene.light(node);
        const glm::dvec3 position = workspace.scene.worldMatrix(node)[3];
        if (light.type == LightType::sun || viewport.depthOf(position) <= 0.0) continue;
        const glm::dvec2 pixel = viewport.pixelOf(position);
        drawDot(toImGui(pixel), light, node == workspace.selection);
        const double distance = glm::distance(pixel, glm::dvec2(pointer.x, pointer.y));
        if (holding ? node != workspace.selection : distance >= nearest) continue;
        nearest = distance;
        handled = node;
    }
    if (handled) layOutHandle(workspace, viewport, handled);
}

} // namespace gnomon::app
