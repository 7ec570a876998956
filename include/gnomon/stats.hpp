#pragma once
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace gnomon {

/// Work sent to the driver.
struct DrawCount {
    std::int64_t draws = 0;     ///< Draw calls.
    std::int64_t triangles = 0; ///< Instances included.
};

/// What one frame did. All but the times are repeatable.
struct FrameStats {
    int lights = 0;          ///< Switched on, in the scene.
    int shadowedLights = 0;  ///< Of those, the ones that cast and were not denied a shadow for lack of memory.
    int visibleLights = 0;   ///< Of those, the ones that reach something in view.
    int cascades = 0;        ///< For each sun.
    int slicesDrawn = 0;     ///< Shadow maps redrawn, wholly or in part.
    int slicesCached = 0;    ///< Used as they were.
    int slicesThrottled = 0; ///< Stale, and left for a later frame.
    int staticLayers = 0;    ///< Slices that keep their static casters in a second layer.

    DrawCount camera;                      ///< The picture itself.
    DrawCount shadows;                     ///< All slices.
    std::array<DrawCount, 4> perCascade{}; ///< The cascades' share of `shadows`.
    std::int64_t nodesUpdated = 0;         ///< Changed nodes read from the scene.
    std::int64_t boundsTested = 0;         ///< Boxes tested to cull and to find stale slices.

    std::int64_t shadowBytes = 0;     ///< Shadow storage allocated.
    std::int64_t shadowBytesUsed = 0; ///< Of that, what slices hold.
    std::int64_t meshBytes = 0;       ///< Vertex and index storage allocated.
    std::int64_t textureBytes = 0;    ///< Material textures.
    int glObjects = 0;                ///< Living OpenGL objects of this renderer.
    float exposure = 1.0f;            ///< The factor used, before `Settings::ev`.

    /// Milliseconds on the calling thread. They include the driver's work only under `Renderer::timePasses`.
    struct Times {
        double update = 0.0;   ///< Reading the scene's changes.
        double geometry = 0.0; ///< Culling and the G-buffer.
        double plan = 0.0;     ///< Light lists and the shadow plan.
        double shadows = 0.0;  ///< Drawing slices.
        double lighting = 0.0; ///< Deferred lighting.
        double forward = 0.0;  ///< Blended, layered and VRML materials.
        double output = 0.0;   ///< Tone mapping, anti-aliasing and the copy to the target.
    } milliseconds;
};

/// A driver, its limits, and the shadow budget that follows from them.
struct DeviceInfo {
    std::string renderer;            ///< GL_RENDERER.
    std::string vendor;              ///< GL_VENDOR.
    std::string version;             ///< GL_VERSION.
    std::string profile;             ///< "3.3", "4.1" or "4.5".
    bool software = false;           ///< Draws on the CPU.
    int textureUnits = 0;            ///< In use, after `Settings::textureUnits`.
    int maxTextureSize = 0;          ///< Texels a side.
    int maxArrayLayers = 0;          ///< Of one array texture.
    std::vector<std::string> budget; ///< How the shadow budget was reached, a line for each step.
};

} // namespace gnomon
