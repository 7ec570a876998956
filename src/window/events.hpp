#pragma once
#include <GLFW/glfw3.h>
#include <filesystem>
#include <glm/vec2.hpp>
#include <variant>
#include <vector>

// Keys, buttons, actions and modifiers are GLFW's constants.
namespace gnomon::window {

/// The pointer moved. A run of moves is reported as its last.
struct Move {
    glm::dvec2 at; ///< Pixels from the top left, whatever the display's scale.
};

struct Button {
    int button;
    bool down;
    int modifiers;
};

struct Scroll {
    glm::dvec2 notches; ///< Positive y is away from the user.
};

/// A key, by its place on a US keyboard.
struct Key {
    int key;
    int action;
    int modifiers;
};

/// What a key typed, in the user's layout.
struct Character {
    char32_t code;
};

struct Drop {
    std::vector<std::filesystem::path> files;
};

/// The window was resized, uncovered or restored, and must be painted again.
struct Damage {};

using Event = std::variant<Move, Button, Scroll, Key, Character, Drop, Damage>;

} // namespace gnomon::window
