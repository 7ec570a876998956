#include "app/viewer/interface.hpp"

#include "app/viewer/actions.hpp"
#include "app/viewer/bars.hpp"
#include "app/viewer/markers.hpp"
#include "app/viewer/widgets.hpp"

#include <algorithm>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

constexpr float kPanelEms = 22.5f;

ImVec2 screenMiddle() {
    return {0.5f * screenSize().x, 0.5f * screenSize().y};
}

ImVec4 colorOf(Severity severity) {
    if (severity == Severity::error) return {1.0f, 0.42f, 0.38f, 1.0f};
    return severity == Severity::warning ? kAccent : ImGui::GetStyleColorVec4(ImGuiCol_Text);
}

/// With the interface hidden, only errors are shown.
void layOutNotices(const Workspace& workspace, float bottom) {
    const auto wanted = [&](const Notices::Notice& notice) {
        return workspace.showsInterface || notice.severity == Severity::error;
    };
    if (std::ranges::none_of(workspace.notices.shown(), wanted)) return;
    const Box box("notices", {screenSize().x - em(0.5f), bottom - em(0.5f)}, {1.0f, 1.0f}, {},
                  ImGuiWindowFlags_NoInputs);
    ImGui::PushTextWrapPos(std::min(em(36.0f), screenSize().x - em(2.0f)));
    for (const Notices::Notice& notice : workspace.notices.shown()) {
        if (wanted(notice)) ImGui::TextColored(colorOf(notice.severity), "%s", notice.text.c_str());
    }
    ImGui::PopTextWrapPos();
}

void layOutLoading(const Document& document) {
    if (const std::optional<float> progress = document.progress()) {
        const Box box("progress", screenMiddle(), {0.5f, 0.5f}, {em(20.0f), 0.0f}, ImGuiWindowFlags_NoInputs);
        plainText("Loading " + printable(document.awaited()));
        ImGui::ProgressBar(*progress, {-FLT_MIN, em(0.5f)}, "");
    } else if (!document.source() && !document.loading()) {
        const Box box("invitation", screenMiddle(), {0.5f, 0.5f}, {}, ImGuiWindowFlags_NoInputs);
        plainText("Drop a glTF or VRML file here");
    }
}

void layOutKeys(const Workspace& workspace) {
    std::vector<std::pair<std::string, std::string>> lines{{"Drag", "Orbit"},
                                                           {"Shift+drag", "Pan; so does the middle button"},
                                                           {"Right drag", "Look around"},
                                                           {"Wheel", "Zoom to the pointer"},
                                                           {"Click", "Select"},
                                                           {"W A S D", "Fly; faster with Shift"},
                                                           {"Q E", "Sink, rise"}};
    for (const Shortcut& shortcut : shortcutsOf(workspace)) {
        lines.emplace_back(fmt::format("{}", fmt::join(shortcut.keys, " or ")), shortcut.help);
    }
    const Box box("keys", screenMiddle(), {0.5f, 0.5f});
    const std::size_t columns = screenSize().x > em(50.0f) ? 2 : 1;
    const std::size_t rows = (lines.size() + columns - 1) / columns;
    for (std::size_t first = 0; first < lines.size(); first += rows) {
        if (first > 0) ImGui::SameLine(0.0f, em(2.0f));
        ImGui::BeginGroup();
        for (std::size_t i = first; i < std::min(first + rows, lines.size()); ++i) {
            ImGui::TextColored(kAccent, "%s", lines[i].first.c_str());
            ImGui::SameLine(em(5.8f));
            plainText(lines[i].second);
        }
        ImGui::EndGroup();
    }
}

} // namespace

void Interface::layOut(Workspace& workspace) {
    float bottom = screenSize().y;
    if (workspace.showsInterface) {
        outlineSelection(workspace);
        if (workspace.panel == Panel::lights) layOutLampHandles(workspace);
        const float top = layOutToolbar(workspace);
        bottom = layOutTimeline(workspace);
        if (workspace.panel != Panel::none) layOutPanel(workspace, top, bottom);
    }
    layOutNotices(workspace, bottom);
    layOutLoading(workspace.document);
    if (workspace.showsKeys) layOutKeys(workspace);
}

void Interface::layOutPanel(Workspace& workspace, float top, float bottom) {
    const float room = std::max(bottom - top - em(1.0f), em(4.0f));
    ImGui::SetNextWindowSizeConstraints({0.0f, 0.0f}, {FLT_MAX, room});
    // Each panel has its own window, and so keeps its own place when scrolled.
    const Box box(fmt::format("panel {}", int(workspace.panel)).c_str(), {em(0.5f), top + em(0.5f)}, {0.0f, 0.0f},
                  {em(kPanelEms), workspace.panel == Panel::scene ? room : 0.0f});
    switch (workspace.panel) {
    case Panel::scene: tree_.layOut(workspace); break;
    case Panel::lights: layOutLights(workspace); break;
    case Panel::settings: settings_.layOut(workspace); break;
    case Panel::shadows: layOutShadows(workspace, settings_); break;
    case Panel::statistics: layOutStatistics(workspace); break;
    case Panel::none: break;
    }
}

} // namespace gnomon::app
