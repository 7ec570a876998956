#pragma once
#include <gnomon/renderer.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon {

/// Something that can render with no display.
struct HeadlessDevice {
    std::string name;      ///< Its GL_RENDERER.
    bool software = false; ///< Draws on the CPU.
};

/// The usable devices, GPUs first. Opens each in turn.
std::vector<HeadlessDevice> headlessDevices();

/// An OpenGL core context with no window, made through EGL.
class HeadlessContext {
public:
    /// Opens a device and makes its context current on this thread. `device` is "auto" (the first GPU, else
    /// software), "gpu", "cpu", or an index into `headlessDevices`. Throws `DeviceError` if it is not there.
    explicit HeadlessContext(std::string_view device = "auto");
    ~HeadlessContext();
    HeadlessContext(HeadlessContext&&) noexcept;
    HeadlessContext& operator=(HeadlessContext&&) noexcept;
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

    /// Makes it this thread's context again, after another was.
    void makeCurrent() const;
    /// What a `Renderer` needs.
    [[nodiscard]] GlLoader loader() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace gnomon
