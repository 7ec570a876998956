#include "app/viewer/bars.hpp"

#include "app/viewer/actions.hpp"
#include "app/viewer/widgets.hpp"

#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

/// Goes on in the same row if `width` more pixels fit in a narrow window.
void sameRowIfRoom(float width, float gap = -1.0f) {
    const float end = ImGui::GetItemRectMax().x + width + em(2.0f);
    if (end < screenSize().x) ImGui::SameLine(0.0f, gap);
}

float buttonWidth(const std::string& label) {
    return ImGui::CalcTextSize(label.c_str(), nullptr, true).x + 2.0f * ImGui::GetStyle().FramePadding.x;
}

void layOutCameraChoice(Workspace& workspace) {
    const std::vector<NodeId> cameras = workspace.scene.cameras();
    const NodeId present = workspace.navigator.cameraNode();
    const auto name = [&](std::size_t index) {
        return index < cameras.size() ? nodeLabel(workspace.scene, cameras[index]) : "Frame everything";
    };
    const float width = em(9.0f);
    sameRowIfRoom(width, em(1.0f));
    ImGui::SetNextItemWidth(width);
    const auto chosen =
        dropDown("##camera", present ? nodeLabel(workspace.scene, present) : "Free camera", cameras.size() + 1, name);
    if (!chosen) return;
    workspace.attempt(
        [&] { *chosen < cameras.size() ? workspace.navigator.showCamera(*chosen) : workspace.navigator.frame(); });
}

bool toolButton(const std::string& label, const std::string& help, bool on = false) {
    sameRowIfRoom(buttonWidth(label));
    const bool clicked = toggleButton(label, on);
    tooltip(help);
    return clicked;
}

bool playButton(bool playing) {
    const float side = ImGui::GetFrameHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Button("##play", {1.4f * side, side});
    const auto at = [&](float x, float y) { return ImVec2(corner.x + x * side, corner.y + y * side); };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
    if (playing) {
        for (const float left : {0.48f, 0.76f}) canvas.AddRectFilled(at(left, 0.27f), at(left + 0.16f, 0.73f), ink);
    } else {
        canvas.AddTriangleFilled(at(0.52f, 0.24f), at(0.96f, 0.5f), at(0.52f, 0.76f), ink);
    }
    return clicked;
}

void layOutSwitches(Workspace& workspace) {
    for (const Shortcut& shortcut : shortcutsOf(workspace)) {
        if (!shortcut.state) continue;
        const std::string label = fmt::format("{}###{}", shortcut.state(workspace), shortcut.keys.front());
        sameRowIfRoom(buttonWidth(label) + em(1.5f), em(0.8f));
        ImGui::AlignTextToFramePadding();
        ImGui::TextColored(kAccent, "%s", shortcut.keys.front().c_str());
        ImGui::SameLine();
        if (ImGui::Button(label.c_str())) shortcut.run(workspace);
    }
}

} // namespace

float layOutToolbar(Workspace& workspace) {
    const Box box("toolbar", {em(0.5f), em(0.5f)}, {0.0f, 0.0f}, {}, ImGuiWindowFlags_NoScrollbar);
    for (const auto& [label, panel] : {std::pair{"Scene", Panel::scene},
                                       {"Lights", Panel::lights},
                                       {"Settings", Panel::settings},
                                       {"Shadows", Panel::shadows},
                                       {"Statistics", Panel::statistics}}) {
        if (panel != Panel::scene) sameRowIfRoom(buttonWidth(label));
        if (toggleButton(label, workspace.panel == panel)) togglePanel(workspace, panel);
    }
    layOutCameraChoice(workspace);
    if (toolButton("Screenshot", "Saves a PNG in the working directory (P)")) {
        workspace.attempt([&] { saveScreenshot(workspace); });
    }
    if (toolButton("Copy command", "Copies the command line that renders this picture (Ctrl+C)")) {
        workspace.attempt([&] { copyRenderCommand(workspace); });
    }
    if (toolButton("?", "Lists the keys", workspace.showsKeys)) workspace.showsKeys = !workspace.showsKeys;
    return ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
}

float layOutTimeline(Workspace& workspace) {
    const ImVec2 screen = screenSize();
    const double duration = workspace.scene.duration();
    if (duration == 0.0) return screen.y;
    const Box box("timeline", {em(0.5f), screen.y - em(0.5f)}, {0.0f, 1.0f}, {}, ImGuiWindowFlags_NoScrollbar);
    if (playButton(workspace.playhead.playing())) workspace.playhead.toggle();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::min(em(workspace.showsDemo() ? 9.0f : 28.0f), screen.x - em(5.0f)));
    const double start = 0.0;
    double time = workspace.playhead.position();
    if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, &start, &duration, "%.2f s",
                            ImGuiSliderFlags_AlwaysClamp)) {
        workspace.attempt([&] { workspace.playhead.seek(time); });
    }
    if (workspace.showsDemo()) layOutSwitches(workspace);
    return ImGui::GetWindowPos().y;
}

} // namespace gnomon::app
