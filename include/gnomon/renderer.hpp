#pragma once
#include <functional>
#include <gnomon/camera.hpp>
#include <gnomon/image.hpp>
#include <gnomon/log.hpp>
#include <gnomon/scene.hpp>
#include <gnomon/settings.hpp>
#include <gnomon/stats.hpp>
#include <memory>

namespace gnomon {

/// Finds an OpenGL function by name, as `glfwGetProcAddress` and `eglGetProcAddress` do.
using GlLoader = void (*(*)(const char*))();

/// Which pictures `Renderer::render` returns. All but the colours take one sample at each pixel's centre.
struct Passes {
    bool color = true;       ///< `Frame::color`.
    bool linear = false;     ///< `Frame::linear`.
    bool depth = false;      ///< `Frame::depth`.
    bool normals = false;    ///< `Frame::normals`.
    bool ids = false;        ///< `Frame::ids`.
    bool visibility = false; ///< `Frame::visibility`.
};

/// A still. Passes that were not asked for are empty.
struct Frame {
    Image color;               ///< Tone mapped.
    HdrImage linear;           ///< Exposed, but not tone mapped.
    Raster<float> depth;       ///< Metres along the camera's axis; 0 where nothing is.
    Raster<glm::vec3> normals; ///< World space, unit length; zero where nothing is.
    Raster<std::uint32_t> ids; ///< `NodeId::index` of the node seen; 0 where nothing is.
    Raster<float> visibility;  ///< Share of the direct light that arrives, 0 to 1; 1 where there is none.
};

/// A rectangle of one of the caller's framebuffers. It receives sRGB values.
struct Target {
    glm::ivec2 size{0};       ///< Pixels.
    unsigned framebuffer = 0; ///< An OpenGL name; 0 is the window.
    glm::ivec2 origin{0};     ///< Its bottom left pixel.
};

/// Draws scenes with the OpenGL 3.3 or later core context that is current when it is made. That context
/// must be current for every call, and for the destructor. It accepts any GL state, and restores it.
/// It keeps tables for the last scene drawn, and shaders for all of them.
class Renderer {
public:
    /// Throws `DeviceError` if the context is missing or too old, `UsageError` for a setting out of range.
    explicit Renderer(GlLoader loader, const Settings& settings = {}, LogSink log = standardErrorLog());
    ~Renderer();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// The settings in force.
    [[nodiscard]] const Settings& settings() const;
    /// Takes effect at the next frame. Throws as the constructor does, and `FileError` for a bad environment.
    void setSettings(const Settings& settings);

    /// A still of `size` pixels. It depends on the scene, view and settings alone, never on earlier frames.
    Frame render(Scene& scene, const View& view, glm::ivec2 size, const Passes& passes = {});
    /// Starts a still, and returns without waiting for its pixels. `collect` fetches them.
    void submit(Scene& scene, const View& view, glm::ivec2 size, const Passes& passes = {});
    /// The oldest submitted still. Throws `UsageError` if there is none.
    Frame collect();

    /// A real-time frame, which reuses the shadows of earlier ones.
    void draw(Scene& scene, const View& view, const Target& target);
    /// Adds one sample of the still that `render` would give, and shows the result so far. Any change of
    /// scene, view, size or settings starts it again. Returns true once it is complete.
    bool refine(Scene& scene, const View& view, const Target& target);
    /// A real-time frame into a framebuffer of the renderer's own. Returns when the driver has finished it.
    void drawOffscreen(Scene& scene, const View& view, glm::ivec2 size);
    /// The picture of the last `drawOffscreen`.
    [[nodiscard]] Image offscreenImage();
    /// Lets `Settings::cascades` 0 follow the frame rate. Give the last frame's working time, without
    /// any wait for vsync, and the display's period, both in seconds.
    void reportFrameTime(double workSeconds, double periodSeconds);
    /// Waits for the driver after each pass, so that `FrameStats::milliseconds` includes its work.
    void timePasses(bool enabled);

    /// Of the last frame.
    [[nodiscard]] const FrameStats& stats() const;
    /// The driver and the shadow budget.
    [[nodiscard]] DeviceInfo device() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace gnomon
