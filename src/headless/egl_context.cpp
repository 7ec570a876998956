#include "headless/egl_context.hpp"

#include <algorithm>
#include <array>
#include <gnomon/error.hpp>
#include <string_view>

namespace gnomon {
namespace {

constexpr unsigned kGlRenderer = 0x1F01;

template <class Function> Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

bool mentions(const char* text, std::string_view word) {
    return text != nullptr && std::string_view(text).find(word) != std::string_view::npos;
}

/// Mesa answers a request for 3.3 with its newest version, but NVIDIA gives exactly what was asked for.
EGLContext createNewestContext(EGLDisplay display) {
    const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    if (eglChooseConfig(display, wanted.data(), &config, 1, &configs) == EGL_FALSE || configs == 0) {
        return EGL_NO_CONTEXT;
    }
    for (const int version : {46, 45, 44, 43, 42, 41, 40, 33}) {
        const std::array attributes{EGL_CONTEXT_MAJOR_VERSION,
                                    version / 10,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    version % 10,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
        EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
        if (context != EGL_NO_CONTEXT) return context;
    }
    return EGL_NO_CONTEXT;
}

} // namespace

std::vector<EglDevice> eglDevices() {
    if (!mentions(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), "EGL_EXT_platform_device")) return {};
    const auto queryDevices = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto queryString = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    EGLint count = 0;
    if (queryDevices(0, nullptr, &count) == EGL_FALSE || count == 0) return {};
    std::vector<EGLDeviceEXT> handles(static_cast<std::size_t>(count));
    if (queryDevices(count, handles.data(), &count) == EGL_FALSE) return {};

    std::vector<EglDevice> devices(static_cast<std::size_t>(count));
    std::transform(handles.begin(), handles.begin() + count, devices.begin(), [&](EGLDeviceEXT handle) {
        return EglDevice{handle, mentions(queryString(handle, EGL_EXTENSIONS), "EGL_MESA_device_software")};
    });
    std::ranges::stable_partition(devices, [](const EglDevice& device) { return !device.software; });
    return devices;
}

std::unique_ptr<EglContext> EglContext::open(const EglDevice& device) {
    const auto platformDisplay = eglFunction<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    EGLDisplay display = platformDisplay(EGL_PLATFORM_DEVICE_EXT, device.handle, nullptr);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return nullptr;
    if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return nullptr;
    EGLContext handle = createNewestContext(display);
    if (handle == EGL_NO_CONTEXT) return nullptr;

    auto context = std::make_unique<EglContext>(display, handle);
    if (!context->makeCurrent()) {
        if (eglGetError() != EGL_BAD_ACCESS) return nullptr;
        throw DeviceError("this thread has a window's OpenGL context; release it, or render with that context");
    }
    const char* name = eglFunction<const char* (*)(unsigned)>("glGetString")(kGlRenderer);
    // Mesa also draws in software for a display adapter that has no 3D engine.
    context->device_ = {name, device.software || mentions(name, "llvmpipe") || mentions(name, "softpipe")};
    return context;
}

EglContext::~EglContext() {
    eglBindAPI(EGL_OPENGL_API);
    if (eglGetCurrentContext() == context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

bool EglContext::makeCurrent() const {
    eglBindAPI(EGL_OPENGL_API); // Each thread starts with OpenGL ES bound.
    return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE;
}

} // namespace gnomon
