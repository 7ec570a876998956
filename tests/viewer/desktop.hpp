#pragma once
#include "viewer/process.hpp"

#include <gnomon/image.hpp>
#include <memory>

namespace gnomon::test {

/// An X server of the test's own. It has no window manager, so this does the little that one would.
/// It holds one window at a time, in its top left corner.
class Desktop {
public:
    Desktop();
    ~Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;

    /// What a command needs before it, to appear here. Mesa's GLX leaks even for an empty GLFW program, from a
    /// library that is unloaded before a suppression could name it.
    [[nodiscard]] std::string variables() const { return "LSAN_OPTIONS=detect_leaks=0 DISPLAY=" + name_ + " "; }
    /// The window's id, or 0 if none is showing.
    [[nodiscard]] unsigned long window() const;
    /// Empty if no window is showing.
    [[nodiscard]] std::string title() const;
    /// What the window shows; no pixels if there is none.
    [[nodiscard]] Image pixels() const;

    void xdotool(const std::string& arguments) const;
    /// As the button in a title bar does.
    void requestClose() const;
    void setMinimised(bool minimised) const;
    /// Drags a file on to the window, as a file manager does.
    void drop(const std::filesystem::path& file) const;
    /// For windows that open later.
    void setDotsPerInch(int dots) const;

private:
    class Connection;

    Process server_;
    std::string name_;
    std::unique_ptr<Connection> connection_;
};

} // namespace gnomon::test
