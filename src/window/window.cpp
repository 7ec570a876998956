#include "window/window.hpp"

#include <utility>

namespace gnomon::window {
namespace {

std::string lastError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason was given";
}

template <class... Arguments> void callGl(const char* name, Arguments... arguments) {
    reinterpret_cast<void (*)(Arguments...)>(glfwGetProcAddress(name))(arguments...);
}

/// Some systems measure the pointer in points, of several pixels each.
glm::dvec2 inPixels(GLFWwindow* handle, glm::dvec2 point) {
    glm::ivec2 points;
    glm::ivec2 pixels;
    glfwGetWindowSize(handle, &points.x, &points.y);
    glfwGetFramebufferSize(handle, &pixels.x, &pixels.y);
    return point * glm::dvec2(pixels) / glm::dvec2(glm::max(points, 1));
}

} // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) throw NoDisplay("there is no display to open a window on (" + lastError() + ")");
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(const std::string& title, glm::ivec2 size, bool scaled) {
    // Drivers answer a request for 3.3 core with the newest version that they have.
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    // The renderer has depth buffers of its own.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scaled ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Gnomon");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "gnomon");
    handle_.reset(glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr));
    if (!handle_) throw DeviceError("cannot open a window with OpenGL 3.3: " + lastError());
    glfwMakeContextCurrent(handle_.get());
    glfwSwapInterval(1);
    listen();
}

void Window::record(GLFWwindow* handle, Event event) {
    std::vector<Event>& events = static_cast<Window*>(glfwGetWindowUserPointer(handle))->events_;
    const bool merges = std::holds_alternative<Move>(event) || std::holds_alternative<Damage>(event);
    if (merges && !events.empty() && events.back().index() == event.index()) events.pop_back();
    events.push_back(std::move(event));
}

void Window::listen() {
    using Handle = GLFWwindow*;
    Handle handle = handle_.get();
    glfwSetWindowUserPointer(handle, this);
    glfwSetCursorPosCallback(handle, [](Handle h, double x, double y) { record(h, Move{inPixels(h, {x, y})}); });
    glfwSetMouseButtonCallback(handle, [](Handle h, int button, int action, int modifiers) {
        record(h, Button{button, action == GLFW_PRESS, modifiers});
    });
    glfwSetScrollCallback(handle, [](Handle h, double x, double y) { record(h, Scroll{{x, y}}); });
    glfwSetKeyCallback(handle, [](Handle h, int key, int /*scancode*/, int action, int modifiers) {
        if (key != GLFW_KEY_UNKNOWN) record(h, Key{key, action, modifiers});
    });
    glfwSetCharCallback(handle, [](Handle h, unsigned code) { record(h, Character{code}); });
    glfwSetDropCallback(handle, [](Handle h, int count, const char** paths) {
        if (count > 0) record(h, Drop{{paths, paths + count}});
    });
    glfwSetWindowRefreshCallback(handle, [](Handle h) { record(h, Damage{}); });
    glfwSetFramebufferSizeCallback(handle, [](Handle h, int /*width*/, int /*height*/) { record(h, Damage{}); });
    glfwSetWindowContentScaleCallback(handle, [](Handle h, float /*x*/, float /*y*/) { record(h, Damage{}); });
    glfwSetWindowIconifyCallback(handle, [](Handle h, int /*iconified*/) { record(h, Damage{}); });

    // The window may open under a pointer that then clicks without moving.
    glm::dvec2 pointer;
    glfwGetCursorPos(handle, &pointer.x, &pointer.y);
    record(handle, Move{inPixels(handle, pointer)});
}

std::vector<Event> Window::waitEvents(double seconds) {
    seconds > 0.0 && events_.empty() ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    return std::exchange(events_, {});
}

glm::ivec2 Window::size() const {
    glm::ivec2 pixels;
    glfwGetFramebufferSize(handle_.get(), &pixels.x, &pixels.y);
    return glm::max(pixels, 1);
}

float Window::scale() const {
    float factor = 1.0f;
    glfwGetWindowContentScale(handle_.get(), nullptr, &factor);
    return factor;
}

double Window::refreshPeriod() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    return 1.0 / (mode != nullptr && mode->refreshRate > 0 ? mode->refreshRate : 60);
}

bool Window::minimised() const {
    return glfwGetWindowAttrib(handle_.get(), GLFW_ICONIFIED) == GLFW_TRUE;
}

bool Window::closing() const {
    return glfwWindowShouldClose(handle_.get()) == GLFW_TRUE;
}

void Window::close() {
    glfwSetWindowShouldClose(handle_.get(), GLFW_TRUE);
}

void Window::setTitle(const std::string& title) {
    glfwSetWindowTitle(handle_.get(), title.c_str());
}

const char* Window::clipboard() const {
    return glfwGetClipboardString(handle_.get());
}

void Window::setClipboard(const std::string& text) {
    glfwSetClipboardString(handle_.get(), text.c_str());
}

void Window::clear(const glm::vec3& color) {
    constexpr unsigned kColorBufferBit = 0x4000;
    callGl("glClearColor", color.r, color.g, color.b, 1.0f);
    callGl("glClear", kColorBufferBit);
}

void Window::finish() {
    callGl("glFinish");
}

void Window::present() {
    glfwSwapBuffers(handle_.get());
}

} // namespace gnomon::window
