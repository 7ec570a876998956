#pragma once
#include "app/viewer/document.hpp"
#include "app/viewer/navigator.hpp"
#include "app/viewer/notices.hpp"
#include "app/viewer/playhead.hpp"
#include "window/window.hpp"

namespace gnomon::app {

struct Workspace;

/// Something that keys do.
struct Shortcut {
    std::vector<std::string> keys; ///< Such as "F", "Space" or "Ctrl+C".
    std::string help;
    std::function<void(Workspace&)> run;
    /// For a switch: its name and state, as in "Shadows: on".
    std::function<std::string(const Workspace&)> state{};
};

/// What a command gives the viewer.
struct ViewerSetup {
    std::optional<Source> source; ///< Without one, the window waits for a file to be dropped.
    SceneOptions scene{};
    ViewOptions view{};
    Settings settings{};
    Settings usualSettings{};          ///< What the source's command starts from.
    glm::ivec2 usualSize{1280, 720};   ///< Of the window, unless `view` has one.
    std::vector<Shortcut> shortcuts{}; ///< Besides the viewer's own, for as long as the source is on show.
};

enum class Panel { none, scene, lights, settings, shadows, statistics };

/// All that the keys, the mouse and the panels act on.
struct Workspace {
    /// Starts to load, and meanwhile opens the window.
    explicit Workspace(ViewerSetup given);

    /// Runs `action`. If it throws, the user is told and the viewer goes on.
    void attempt(const std::function<void()>& action);
    /// Runs a change to the scene.
    void edit(const std::function<void()>& change);
    void setSettings(const Settings& changed);
    /// Sets a row of the settings table from text.
    void setSetting(std::string_view name, std::string_view value);
    /// Takes in a scene that has finished loading, and returns true if one had. Only the first may throw.
    bool updateDocument();
    /// Opens scenes, or takes a .hdr file as the environment.
    void drop(std::vector<std::filesystem::path> files);

    [[nodiscard]] const Settings& settings() const { return renderer.settings(); }
    /// True while the scene is one that a command built, not a file.
    [[nodiscard]] bool showsDemo() const { return document.source() && document.source()->build; }

    ViewerSetup setup;
    Notices notices;
    Document document;
    Scene& scene;
    window::Window window;
    Renderer renderer;
    Navigator navigator;
    Playhead playhead;

    NodeId selection;
    Panel panel = Panel::none;
    bool showsInterface = true;
    bool showsKeys = false;
    int loads = 0; ///< Scenes taken in so far.
    int edits = 0; ///< Changes to the present one.
    bool holdsExposure = false;
    std::array<float, 120> frameMilliseconds{}; ///< Of the latest real-time frames, oldest first; 0 before them.

private:
    void welcome(const Document::Outcome& outcome);
};

} // namespace gnomon::app
