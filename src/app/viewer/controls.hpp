#pragma once
#include "app/viewer/workspace.hpp"

#include <set>

namespace gnomon::app {

/// Who is listening to the user, besides the picture.
struct Captured {
    bool mouse = false;
    bool keyboard = false;
};

/// Turns the mouse and the keys into camera moves and shortcuts.
class Controls {
public:
    explicit Controls(Workspace& workspace) : workspace_(&workspace) {}

    void handle(const window::Event& event, Captured captured);
    /// Moves the camera for the keys that are held, or were tapped since the last call.
    void fly(double seconds);
    [[nodiscard]] bool flying() const { return !held_.empty(); }

private:
    enum class Gesture { orbit, look, pan };
    struct Drag {
        int button;
        Gesture gesture;
        double depth;       ///< Of what a pan holds on to.
        bool moved = false; ///< Else it is a click.
    };

    void on(const window::Move& move);
    void on(const window::Button& button);
    void on(const window::Scroll& scroll);
    void on(const window::Key& key);
    void on(const window::Character& character);
    void on(const window::Drop& drop) { workspace_->drop(drop.files); }
    static void on(const window::Damage& /*damage*/) {}
    void runShortcut(const std::string& key);

    Workspace* workspace_;
    Captured captured_;
    glm::dvec2 pointer_{0.0};
    std::optional<Drag> drag_;
    std::set<int> held_;
    std::set<int> tapped_;
    std::set<int> shifts_;
    bool repeating_ = false;
};

} // namespace gnomon::app
