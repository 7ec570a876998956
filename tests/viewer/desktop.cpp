#include "viewer/desktop.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <algorithm>
#include <array>
#include <gnomon/error.hpp>

namespace gnomon::test {

class Desktop::Connection {
public:
    explicit Connection(const std::string& name) : display_(XOpenDisplay(name.c_str()), XCloseDisplay) {
        if (!display_) throw Error("cannot open the display " + name);
        // A window may go, or change size, between two requests. Their results say so.
        XSetErrorHandler([](Display* /*display*/, XErrorEvent* /*error*/) { return 0; });
    }

    [[nodiscard]] Display* display() const { return display_.get(); }
    [[nodiscard]] Window root() const { return XDefaultRootWindow(display()); }
    [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display(), name, False); }

    void send(Window target, XEvent event) const {
        XSendEvent(display(), target, False, NoEventMask, &event);
        XSync(display(), False);
    }

    void sendMessage(Window target, const char* type, std::initializer_list<unsigned long> data) const {
        XEvent event{.xclient = {.type = ClientMessage, .window = target, .message_type = atom(type), .format = 32}};
        std::ranges::copy(data, std::begin(event.xclient.data.l));
        send(target, event);
    }

    template <class Items> void setProperty(Window target, Atom name, Atom type, const Items& items) const {
        XChangeProperty(display(), target, name, type, sizeof(items[0]) == 1 ? 8 : 32, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(items.data()), int(items.size()));
        XSync(display(), False);
    }

private:
    std::unique_ptr<Display, int (*)(Display*)> display_;
};

Desktop::Desktop() : server_("Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset", ".") {
    eventually([this] { return server_.out().ends_with('\n') || !server_.running(); });
    if (server_.out().empty()) throw Error("Xvfb did not start: " + server_.err());
    name_ = ":" + std::to_string(std::stoi(server_.out()));
    connection_ = std::make_unique<Connection>(name_);
}

Desktop::~Desktop() = default;

unsigned long Desktop::window() const {
    Window unused = 0;
    Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(connection_->display(), connection_->root(), &unused, &unused, &children, &count);
    const std::unique_ptr<Window, int (*)(void*)> owner(children, XFree);
    const Window* showing = std::find_if(children, children + count, [this](Window child) {
        XWindowAttributes attributes{};
        XGetWindowAttributes(connection_->display(), child, &attributes);
        return attributes.map_state == IsViewable;
    });
    return showing != children + count ? *showing : 0;
}

std::string Desktop::title() const {
    char* name = nullptr;
    XFetchName(connection_->display(), window(), &name);
    const std::unique_ptr<char, int (*)(void*)> owner(name, XFree);
    return name != nullptr ? name : "";
}

Image Desktop::pixels() const {
    XWindowAttributes place{};
    const Window shown = window();
    if (XGetWindowAttributes(connection_->display(), shown, &place) == 0) return {};
    XImage* taken = XGetImage(connection_->display(), shown, 0, 0, place.width, place.height, AllPlanes, ZPixmap);
    if (taken == nullptr) return {};
    Image image(place.width, place.height);
    const auto* first = reinterpret_cast<const glm::u8vec4*>(taken->data);
    std::transform(first, first + image.pixels.size(), image.pixels.begin(),
                   [](const glm::u8vec4& bgr) { return glm::u8vec4(bgr.z, bgr.y, bgr.x, 255); });
    XDestroyImage(taken);
    return image;
}

void Desktop::xdotool(const std::string& arguments) const {
    Process tool(variables() + "xdotool " + arguments, ".");
    if (tool.wait() != 0) throw Error("xdotool " + arguments + ": " + tool.err());
}

void Desktop::requestClose() const {
    connection_->sendMessage(window(), "WM_PROTOCOLS", {connection_->atom("WM_DELETE_WINDOW")});
}

void Desktop::setMinimised(bool minimised) const {
    const Atom state = connection_->atom("WM_STATE");
    connection_->setProperty(window(), state, state, std::array<long, 2>{minimised ? IconicState : NormalState, 0});
}

void Desktop::drop(const std::filesystem::path& file) const {
    constexpr unsigned long kProtocolVersion = 5;
    const Connection& x = *connection_;
    const Window source = XCreateSimpleWindow(x.display(), x.root(), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(x.display(), x.atom("XdndSelection"), source, CurrentTime);
    x.sendMessage(window(), "XdndEnter", {source, kProtocolVersion << 24U, x.atom("text/uri-list")});
    x.sendMessage(window(), "XdndDrop", {source, 0, CurrentTime});

    XEvent event{};
    if (!eventually([&] { return XCheckTypedEvent(x.display(), SelectionRequest, &event) == True; })) {
        throw Error("the window did not take the drop");
    }
    const XSelectionRequestEvent asked = event.xselectionrequest;
    x.setProperty(asked.requestor, asked.property, asked.target, "file://" + file.string() + "\r\n");
    x.send(asked.requestor, {.xselection = {.type = SelectionNotify,
                                            .requestor = asked.requestor,
                                            .selection = asked.selection,
                                            .target = asked.target,
                                            .property = asked.property}});
}

void Desktop::setDotsPerInch(int dots) const {
    connection_->setProperty(connection_->root(), XA_RESOURCE_MANAGER, XA_STRING, "Xft.dpi: " + std::to_string(dots));
}

} // namespace gnomon::test
