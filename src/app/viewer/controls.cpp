#include "app/viewer/controls.hpp"

#include "app/viewer/actions.hpp"

#include <algorithm>
#include <utility>

namespace gnomon::app {
namespace {

/// Pixels that the pointer may slip during a click.
constexpr double kClickSlip = 3.0;
constexpr double kZoomPerNotch = 1.18;
constexpr double kHurry = 4.0;

/// Right, up and back. Zero for a key that does not fly.
glm::dvec3 flightOf(int key) {
    switch (key) {
    case GLFW_KEY_W:
    case GLFW_KEY_UP: return {0, 0, -1};
    case GLFW_KEY_S:
    case GLFW_KEY_DOWN: return {0, 0, 1};
    case GLFW_KEY_A:
    case GLFW_KEY_LEFT: return {-1, 0, 0};
    case GLFW_KEY_D:
    case GLFW_KEY_RIGHT: return {1, 0, 0};
    case GLFW_KEY_Q: return {0, -1, 0};
    case GLFW_KEY_E: return {0, 1, 0};
    default: return glm::dvec3(0.0);
    }
}

bool hasControl(const window::Key& key) {
    return (key.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
}

/// As a `Shortcut` spells it. Empty for a key that types, since its character follows.
std::string keyName(const window::Key& key) {
    if (hasControl(key)) {
        const char* label = glfwGetKeyName(key.key, 0);
        return label != nullptr ? std::string("Ctrl+") + char(std::toupper(static_cast<unsigned char>(*label))) : "";
    }
    if ((key.modifiers & GLFW_MOD_ALT) != 0) return ""; // Those are the desktop's.
    if (key.key >= GLFW_KEY_F1 && key.key <= GLFW_KEY_F12) return "F" + std::to_string(key.key - GLFW_KEY_F1 + 1);
    switch (key.key) {
    case GLFW_KEY_ESCAPE: return "Esc";
    case GLFW_KEY_TAB: return "Tab";
    case GLFW_KEY_HOME: return "Home";
    default: return "";
    }
}

} // namespace

void Controls::handle(const window::Event& event, Captured captured) {
    captured_ = captured;
    workspace_->attempt([&] { std::visit([this](const auto& each) { this->on(each); }, event); });
}

void Controls::fly(double seconds) {
    tapped_.insert(held_.begin(), held_.end());
    glm::dvec3 steps(0.0);
    for (const int key : std::exchange(tapped_, {})) steps += flightOf(key);
    if (steps != glm::dvec3(0.0)) workspace_->navigator.fly(steps * seconds * (shifts_.empty() ? 1.0 : kHurry));
}

void Controls::on(const window::Move& move) {
    const glm::dvec2 step = move.at - pointer_;
    if (drag_ && !drag_->moved && glm::length(step) <= kClickSlip * workspace_->window.scale()) return;
    pointer_ = move.at;
    if (!drag_) return;
    drag_->moved = true;
    Navigator& navigator = workspace_->navigator;
    switch (drag_->gesture) {
    case Gesture::orbit: navigator.orbit(step); break;
    case Gesture::look: navigator.look(step); break;
    case Gesture::pan: navigator.pan(step, drag_->depth); break;
    }
}

void Controls::on(const window::Button& button) {
    const Navigator& navigator = workspace_->navigator;
    if (button.down && !drag_ && !captured_.mouse) {
        const bool pans = button.button == GLFW_MOUSE_BUTTON_MIDDLE || (button.modifiers & GLFW_MOD_SHIFT) != 0;
        const Gesture turn = button.button == GLFW_MOUSE_BUTTON_RIGHT ? Gesture::look : Gesture::orbit;
        drag_ = {button.button, pans ? Gesture::pan : turn, pans ? navigator.depthUnder(pointer_) : 0.0};
    } else if (!button.down && drag_ && drag_->button == button.button) {
        if (std::exchange(drag_, std::nullopt)->moved || button.button != GLFW_MOUSE_BUTTON_LEFT) return;
        const std::optional<Hit> hit = pick(workspace_->scene, navigator.viewport().rayThrough(pointer_));
        workspace_->selection = hit ? hit->node : NodeId{};
    }
}

void Controls::on(const window::Scroll& scroll) {
    if (captured_.mouse || scroll.notches.y == 0.0) return;
    workspace_->navigator.zoom(pointer_, std::pow(kZoomPerNotch, scroll.notches.y));
}

void Controls::on(const window::Key& key) {
    repeating_ = key.action == GLFW_REPEAT;
    if (key.action == GLFW_RELEASE) {
        held_.erase(key.key);
        shifts_.erase(key.key);
    }
    if (key.action != GLFW_PRESS || captured_.keyboard) return;
    if (key.key == GLFW_KEY_LEFT_SHIFT || key.key == GLFW_KEY_RIGHT_SHIFT) shifts_.insert(key.key);
    if (flightOf(key.key) == glm::dvec3(0.0) || hasControl(key)) {
        runShortcut(keyName(key));
        return;
    }
    held_.insert(key.key);
    tapped_.insert(key.key);
}

void Controls::on(const window::Character& character) {
    const bool steps = character.code == ',' || character.code == '.';
    if (captured_.keyboard || character.code > '~' || (repeating_ && !steps)) return;
    runShortcut(character.code == ' ' ? "Space" : std::string(1, char(std::toupper(int(character.code)))));
}

void Controls::runShortcut(const std::string& key) {
    for (const Shortcut& shortcut : shortcutsOf(*workspace_)) {
        if (std::ranges::find(shortcut.keys, key) == shortcut.keys.end()) continue;
        shortcut.run(*workspace_);
        // A demo shows its switches all the time.
        if (shortcut.state && !workspace_->showsDemo()) {
            workspace_->notices.post(Severity::info, shortcut.state(*workspace_));
        }
    }
}

} // namespace gnomon::app
