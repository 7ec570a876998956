#include "app/viewer/workspace.hpp"

#include "app/console.hpp"
#include "app/outputs.hpp"

#include <gnomon/settings_table.hpp>
#include <utility>

namespace gnomon::app {
namespace {

Scene& startLoading(Document& document, const ViewerSetup& setup) {
    if (setup.source) document.open(*setup.source, true);
    return document.scene();
}

/// Keeps the limits and the guards, but not what was chosen from the first file.
SceneOptions forDroppedFiles(SceneOptions options) {
    options.load.scene.clear();
    options.load.animation.clear();
    options.load.variant.clear();
    return {.load = options.load};
}

} // namespace

Workspace::Workspace(ViewerSetup given)
    : setup(std::move(given)), scene(startLoading(document, setup)),
      window("Gnomon", setup.view.size.value_or(setup.usualSize), !setup.view.size),
      renderer(window::Window::loader(), setup.settings,
               [this](Severity severity, std::string_view message) {
                   if (severity != Severity::info) notices.post(severity, message);
               }),
      navigator(scene, window.size(), setup.settings.up), playhead(scene, !setup.scene.time) {}

void Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        notices.post(Severity::error, describeError(error));
    }
}

void Workspace::edit(const std::function<void()>& change) {
    // Metering again would undo a change of brightness.
    if (Settings held = settings(); held.exposure == 0.0f && held.autoExposure == 0.0f) {
        held.autoExposure = renderer.stats().exposure;
        setSettings(held);
        holdsExposure = true;
    }
    attempt(change);
    ++edits;
}

void Workspace::setSettings(const Settings& changed) {
    attempt([&] { renderer.setSettings(changed); });
}

void Workspace::setSetting(std::string_view name, std::string_view value) {
    Settings changed = settings();
    attempt([&] { gnomon::setSetting(changed, name, value); });
    setSettings(changed);
}

bool Workspace::updateDocument() {
    const int before = loads;
    const auto update = [this] {
        if (const auto outcome = document.update()) welcome(*outcome);
    };
    // With nothing to fall back on, a file named on the command line fails as it would in any other command.
    loads == 0 && setup.source ? update() : attempt(update);
    return loads != before;
}

void Workspace::drop(std::vector<std::filesystem::path> files) {
    if (files.size() == 1 && endingOf(files.front()) == ".hdr") {
        setSetting("environment", files.front().string());
        return;
    }
    document.open(sourceOfFiles(std::move(files), forDroppedFiles(setup.scene)), true);
}

void Workspace::welcome(const Document::Outcome& outcome) {
    const bool first = loads++ == 0;
    selection = {};
    edits = 0;
    notices.clear();
    for (const std::string& warning : outcome.warnings) notices.post(Severity::warning, warning);
    window.setTitle(printable(document.source()->name) + " - Gnomon");
    if (std::exchange(holdsExposure, false)) setSetting("auto-exposure", "auto");
    if (!outcome.fresh) {
        navigator.refresh();
        return;
    }
    navigator.show(first ? setup.view : ViewOptions{});
    if (showsDemo()) return;
    // What suited a demo does not suit a file.
    for (const Setting& setting : settingsTable()) {
        const std::string usual = setting.print(setup.usualSettings);
        if (setting.print(settings()) == usual) setSetting(setting.name, setting.print({}));
    }
    setup.usualSettings = {};
}

} // namespace gnomon::app
