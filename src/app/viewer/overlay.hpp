#pragma once
#include "app/viewer/controls.hpp"

namespace gnomon::app {

/// Dear ImGui, drawn over the picture in a window's pixels.
/// ImGui sees the input only as it stands at each frame, so it would miss a click or a key that is shorter than a
/// slow frame. Its frames cost next to nothing until they are drawn, so it is given one for each event.
class Overlay {
public:
    explicit Overlay(window::Window& window);
    ~Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    static void feed(const window::Event& event);
    /// Runs one frame of `widgets`. Returns what they claim of the event that was fed before it.
    Captured layOut(const std::function<void()>& widgets);
    /// True while a mouse button is held, on a widget or on the picture.
    [[nodiscard]] static bool pressed();
    /// Draws the last frame.
    static void draw();

private:
    void rescale();

    window::Window* window_;
    float scale_ = 0.0f;
    ViewerClock::time_point laidOut_ = ViewerClock::now();
};

} // namespace gnomon::app
