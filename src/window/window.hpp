#pragma once
#include "window/events.hpp"

#include <gnomon/error.hpp>
#include <gnomon/renderer.hpp>
#include <memory>
#include <string>

namespace gnomon::window {

/// There is no window system to connect to.
class NoDisplay : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// A window whose OpenGL core context is current. There may be one at a time, on the main thread.
class Window {
public:
    /// `size` is in pixels, or with `scaled` in those of a 96 dpi display. Throws `NoDisplay` or `DeviceError`.
    Window(const std::string& title, glm::ivec2 size, bool scaled);
    ~Window() = default;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// What a `Renderer` needs.
    [[nodiscard]] static GlLoader loader() { return glfwGetProcAddress; }
    /// What has happened since the last call, in order. Sleeps until something does, for `seconds` at most.
    std::vector<Event> waitEvents(double seconds);

    /// Pixels.
    [[nodiscard]] glm::ivec2 size() const;
    /// How much larger than at 96 dpi text should be.
    [[nodiscard]] float scale() const;
    /// Seconds between the display's frames.
    [[nodiscard]] static double refreshPeriod();
    [[nodiscard]] bool minimised() const;
    [[nodiscard]] bool closing() const;
    void close();
    void setTitle(const std::string& title);
    /// Valid until the next call.
    [[nodiscard]] const char* clipboard() const;
    void setClipboard(const std::string& text);

    /// Fills the picture with an sRGB colour.
    static void clear(const glm::vec3& color);
    /// Waits until the driver has drawn everything.
    static void finish();
    /// Shows what has been drawn, at the display's next frame.
    void present();

private:
    struct Library {
        Library();
        ~Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
    };

    static void record(GLFWwindow* handle, Event event);
    void listen();

    Library library_;
    std::vector<Event> events_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_{nullptr, glfwDestroyWindow};
};

} // namespace gnomon::window
