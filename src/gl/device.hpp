#pragma once
#include <glad/gl.h>
#include <gnomon/log.hpp>
#include <gnomon/settings.hpp>
#include <string>

namespace gnomon::gl {

/// What the driver offers, within one of the three tested profiles.
struct Capabilities {
    Profile profile = Profile::gl33;
    bool software = false;
    /// Screen passes run as compute shaders. On a software driver fragment shaders are quicker.
    bool compute = false;
    /// Large point lights take cube maps. On a software driver each array would slow every look-up.
    bool cubeShadows = false;
    float anisotropy = 1.0f;
    int textureUnits = 0;
    int maxTextureSize = 0;
    int maxArrayLayers = 0;
    int maxBufferTexels = 0;

    [[nodiscard]] bool clipControl() const { return profile == Profile::gl45; }
    [[nodiscard]] bool multiDraw() const { return profile == Profile::gl45; }
    [[nodiscard]] bool imageCopies() const { return profile == Profile::gl45; }
    [[nodiscard]] bool cubeArrays() const { return profile != Profile::gl33; }
};

/// The current context's functions and limits. Every GL object points back to it, so it never moves.
class Device : public GladGLContext {
public:
    /// Throws `DeviceError` if no context is current, or one older than `profile` or 3.3.
    Device(GLADloadfunc loader, Profile profile);
    ~Device() = default;
    Device(const Device&) = delete;
    Device(Device&&) = delete;
    Device& operator=(const Device&) = delete;
    Device& operator=(Device&&) = delete;

    [[nodiscard]] const Capabilities& caps() const { return caps_; }
    [[nodiscard]] std::string text(GLenum name) const;
    [[nodiscard]] GLint integer(GLenum name) const;
    void setEnabled(GLenum feature, bool enabled) const { (enabled ? Enable : Disable)(feature); }

    /// Throws `DeviceError` if the driver ran out of memory, and logs any other error.
    void checkErrors(const LogSink& log) const;
    /// Forgets errors that are not ours.
    void discardErrors() const;

    void countObjects(int change) { objects_ += change; }
    [[nodiscard]] int objects() const { return objects_; }

private:
    Capabilities caps_;
    int objects_ = 0;
};

} // namespace gnomon::gl
