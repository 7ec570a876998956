#pragma once
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <gnomon/headless.hpp>
#include <memory>
#include <vector>

namespace gnomon {

/// A device that EGL lists. It may turn out to have no OpenGL, or to be closed to this user.
struct EglDevice {
    EGLDeviceEXT handle = EGL_NO_DEVICE_EXT;
    bool software = false;
};

/// GPUs first. Opens none of them.
std::vector<EglDevice> eglDevices();

/// A core context with no surface.
///
/// Its display is never terminated: EGL gives the whole process one display for each device, and
/// `eglTerminate` would take away every other context on it, the host's included.
class EglContext {
public:
    /// The device's newest core context, made current; or null if it has none from 3.3 on.
    static std::unique_ptr<EglContext> open(const EglDevice& device);

    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
    ~EglContext();
    EglContext(const EglContext&) = delete;
    EglContext(EglContext&&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    EglContext& operator=(EglContext&&) = delete;

    /// False if another thread has it, or this thread has a GLX context.
    [[nodiscard]] bool makeCurrent() const;
    [[nodiscard]] const HeadlessDevice& device() const { return device_; }

private:
    EGLDisplay display_;
    EGLContext context_;
    HeadlessDevice device_;
};

} // namespace gnomon
