#include "app/viewer/actions.hpp"

#include "app/console.hpp"
#include "app/save_picture.hpp"
#include "app/viewer/shell_command.hpp"

#include <algorithm>
#include <gnomon/settings_table.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

std::string unusedPictureName(const Source& source) {
    const std::string stem = std::filesystem::path(source.name).stem().string();
    for (int number = 1;; ++number) {
        const std::string name = fmt::format("{}-{:03}.png", stem, number);
        if (!exists(std::filesystem::symlink_status(name))) return name;
    }
}

void showNextCamera(Workspace& workspace) {
    const std::vector<NodeId> cameras = workspace.scene.cameras();
    if (cameras.empty()) {
        workspace.notices.post(Severity::info, "This scene has no cameras");
        return;
    }
    const auto present = std::ranges::find(cameras, workspace.navigator.cameraNode());
    const std::size_t next = present == cameras.end() ? 0 : std::size_t(present - cameras.begin() + 1);
    workspace.navigator.showCamera(next % cameras.size());
}

void backOut(Workspace& workspace) {
    if (workspace.notices.clear()) return;
    if (workspace.showsKeys) {
        workspace.showsKeys = false;
    } else if (workspace.selection) {
        workspace.selection = {};
    } else if (workspace.panel != Panel::none) {
        workspace.panel = Panel::none;
    } else {
        workspace.window.close();
    }
}

/// A key that steps a setting through `values`. From any other value it goes to the first.
Shortcut settingSwitch(std::string key, const std::string& label, std::string_view name,
                       const std::vector<std::string>& values) {
    const Setting& setting = *std::ranges::find(settingsTable(), name, &Setting::name);
    const auto state = [label, &setting](const Workspace& workspace) {
        return fmt::format("{}: {}", label, setting.print(workspace.settings()));
    };
    const auto step = [values, &setting](Workspace& workspace) {
        const auto index = std::size_t(std::ranges::find(values, setting.print(workspace.settings())) - values.begin());
        workspace.setSetting(setting.name, values[index + 1 < values.size() ? index + 1 : 0]);
    };
    return {{std::move(key)}, fmt::format("{}: {}", label, fmt::join(values, ", ")), step, state};
}

Shortcut panelKey(std::string key, std::string help, Panel panel) {
    return {{std::move(key)}, std::move(help), [panel](Workspace& workspace) { togglePanel(workspace, panel); }};
}

void stepFrames(Workspace& workspace, int frames) {
    workspace.playhead.seek(std::max(std::round(workspace.scene.time() * 60.0) + frames, 0.0) / 60.0);
}

} // namespace

void saveScreenshot(Workspace& workspace) {
    if (!workspace.document.source()) return;
    const std::string name = unusedPictureName(*workspace.document.source());
    const auto [view, size] = workspace.navigator.viewport();
    Image image = workspace.renderer.render(workspace.scene, view, size).color;
    savePicture(name, {std::move(image), describePicture(workspace.renderer, workspace.scene, view)});
    workspace.notices.post(Severity::info, "Saved " + std::filesystem::absolute(name).string());
    printResult(printable(name) + "\n");
}

void copyRenderCommand(Workspace& workspace) {
    if (!workspace.document.source()) return;
    const Source& source = *workspace.document.source();
    const std::string line =
        shellCommand(source, workspace.scene.time(), workspace.navigator.options(), workspace.settings(),
                     workspace.setup.usualSettings, unusedPictureName(source));
    workspace.window.setClipboard(line);
    workspace.notices.post(Severity::info, workspace.edits == 0
                                               ? "Copied the command"
                                               : "Copied the command. It does not include your changes to the scene");
    printResult(printable(line) + "\n");
}

void togglePanel(Workspace& workspace, Panel panel) {
    workspace.panel = workspace.panel == panel && workspace.showsInterface ? Panel::none : panel;
    workspace.showsInterface = true;
}

std::vector<Shortcut> shortcutsOf(const Workspace& workspace) {
    const ShadowMode asked = workspace.setup.settings.shadows;
    const Setting& shadows = *std::ranges::find(settingsTable(), "shadows", &Setting::name);
    const std::string shadowsOn = asked == ShadowMode::off ? "on" : shadows.print(workspace.setup.settings);
    std::vector<Shortcut> all{{{"F"}, "Frame the selection", [](Workspace& w) { w.navigator.frame(w.selection); }},
                              {{"Home"}, "Frame everything", [](Workspace& w) { w.navigator.frame(); }},
                              {{"C"}, "Next of the scene's cameras", showNextCamera},
                              {{"Space"}, "Play or pause", [](Workspace& w) { w.playhead.toggle(); }},
                              {{","}, "Back one frame", [](Workspace& w) { stepFrames(w, -1); }},
                              {{"."}, "On one frame", [](Workspace& w) { stepFrames(w, 1); }},
                              settingSwitch("1", "Shadows", "shadows", {"off", shadowsOn}),
                              settingSwitch("2", "Soft shadows", "soft-shadows", {"off", "on"}),
                              settingSwitch("3", "Cascades", "cascades", {"auto", "1", "2", "3", "4"})};
    if (workspace.showsDemo())
        all.insert(all.end(), workspace.setup.shortcuts.begin(), workspace.setup.shortcuts.end());
    all.insert(all.end(),
               {settingSwitch("V", "View", "debug-view", {"none", "cascades", "visibility", "shadow-maps"}),
                panelKey("F2", "Scene panel", Panel::scene),
                panelKey("F3", "Lights panel", Panel::lights),
                panelKey("F4", "Settings panel", Panel::settings),
                panelKey("F5", "Shadows panel", Panel::shadows),
                panelKey("F6", "Statistics panel", Panel::statistics),
                {{"Tab"}, "Hide or show the interface", [](Workspace& w) { w.showsInterface = !w.showsInterface; }},
                {{"P", "F12"}, "Save a screenshot", saveScreenshot},
                {{"Ctrl+C"}, "Copy the render command", copyRenderCommand},
                {{"R"}, "Reload", [](Workspace& w) { w.document.reload(); }},
                {{"?", "F1"}, "This list", [](Workspace& w) { w.showsKeys = !w.showsKeys; }},
                {{"Esc"}, "Close what is open, or else quit", backOut},
                {{"Ctrl+Q"}, "Quit", [](Workspace& w) { w.window.close(); }}});
    return all;
}

} // namespace gnomon::app
