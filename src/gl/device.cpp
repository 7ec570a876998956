#include "gl/device.hpp"

#include <algorithm>
#include <array>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::gl {
namespace {

// GL keeps a flag for each kind of error, and a lost context may report one for ever.
constexpr int kErrorKinds = 8;
constexpr float kEnoughAnisotropy = 8.0f;

bool isSoftware(const std::string& renderer) {
    constexpr std::array kNames{"llvmpipe", "softpipe", "SwiftShader", "Software Renderer"};
    return std::ranges::any_of(kNames, [&](const char* name) { return renderer.find(name) != std::string::npos; });
}

} // namespace

Device::Device(GLADloadfunc loader, Profile profile) : GladGLContext{} {
    if (loader == nullptr || gladLoadGLContext(this, loader) == 0)
        throw DeviceError("no OpenGL context is current on this thread");
    Profile best = Profile::gl33;
    if (VERSION_4_1 != 0) best = Profile::gl41;
    if (VERSION_4_5 != 0) best = Profile::gl45;
    if (VERSION_3_3 == 0 || profile > best) {
        throw DeviceError(fmt::format("the driver offers OpenGL {}, which is older than {}", text(GL_VERSION),
                                      VERSION_3_3 == 0 ? "3.3" : "the profile asked for"));
    }

    caps_.profile = profile == Profile::automatic ? best : profile;
    caps_.software = isSoftware(text(GL_RENDERER));
    // Naming a profile asks for all that it has, even where that is slower.
    const bool everything = !caps_.software || profile != Profile::automatic;
    caps_.compute = everything && caps_.profile == Profile::gl45;
    caps_.cubeShadows = everything && caps_.cubeArrays();
    caps_.textureUnits = integer(GL_MAX_TEXTURE_IMAGE_UNITS);
    caps_.maxTextureSize = integer(GL_MAX_TEXTURE_SIZE);
    caps_.maxArrayLayers = integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
    caps_.maxBufferTexels = integer(GL_MAX_TEXTURE_BUFFER_SIZE);
    // On llvmpipe any anisotropy makes a look-up eight times dearer.
    if (EXT_texture_filter_anisotropic != 0 && !caps_.software) {
        GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &caps_.anisotropy);
        caps_.anisotropy = std::min(caps_.anisotropy, kEnoughAnisotropy);
    }
}

std::string Device::text(GLenum name) const {
    const GLubyte* value = GetString(name);
    return value == nullptr ? "" : reinterpret_cast<const char*>(value);
}

GLint Device::integer(GLenum name) const {
    GLint value = 0;
    GetIntegerv(name, &value);
    return value;
}

void Device::checkErrors(const LogSink& log) const {
    for (int i = 0; i < kErrorKinds; ++i) {
        const GLenum error = GetError();
        if (error == GL_NO_ERROR) return;
        if (error == GL_OUT_OF_MEMORY)
            throw DeviceError("the driver is out of memory; try a smaller picture or less shadow memory");
        if (error == GL_CONTEXT_LOST) throw DeviceError("the OpenGL context was lost");
        log(Severity::error, fmt::format("OpenGL error {:#06x}", error));
    }
}

void Device::discardErrors() const {
    int left = kErrorKinds;
    while (left > 0 && GetError() != GL_NO_ERROR) --left;
}

} // namespace gnomon::gl
