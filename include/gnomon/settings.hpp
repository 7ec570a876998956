#pragma once
#include <glm/vec3.hpp>
#include <string>

namespace gnomon {

/// Which lights without a mark cast. A mark always decides, except under `off`.
enum class ShadowMode {
    on,     ///< Suns, and every lamp that is not from VRML.
    marked, ///< Suns only.
    all,    ///< Every light.
    off,    ///< No shadows at all.
};

/// How linear light becomes a display value.
enum class ToneMap { neutral, aces, none };

/// The world axis that framing, the ground and the environment treat as up.
enum class UpAxis { y, z };

/// Pictures that explain the shadows.
enum class DebugView {
    none,
    cascades,   ///< Tints each pixel by the cascade of the first sun.
    visibility, ///< White where light `Settings::debugLight` arrives, black where it is blocked.
    shadowMaps, ///< The depth maps themselves.
};

/// The tested groups of OpenGL features.
enum class Profile { automatic, gl33, gl41, gl45 };

/// What shows where no geometry does.
struct Background {
    /// `automatic` is a VRML world's own, else a neutral grey.
    enum class Kind { automatic, color, transparent, environment };
    Kind kind = Kind::automatic; ///< Which.
    glm::vec3 color{0.0f};       ///< For `Kind::color`: sRGB, 0 to 1, shown exactly.
    bool operator==(const Background&) const = default;
};

/// Everything that decides a picture besides the scene and the view.
struct Settings {
    ShadowMode shadows = ShadowMode::on; ///< Which lights cast.
    bool softShadows = false;            ///< Penumbras that widen with distance (PCSS).
    int cascades = 0;                    ///< 1 to 4 for each sun. 0 chooses.
    bool shadowCache = true;             ///< Keeps shadow maps from frame to frame.
    float shadowStrength = 1.0f;         ///< Multiplies every light's, 0 to 1.
    float shadowDistance = 0.0f;         ///< Metres at which suns' shadows have faded. 0 follows the scene.
    float splitBlend = 0.9f;             ///< Cascade splits: 0 is linear, 1 logarithmic.
    int shadowMemory = 512;              ///< MiB at most, allocated as needed.

    int samples = 0;                    ///< For each pixel of a still. 1 is no anti-aliasing anywhere. 0 chooses.
    std::string environment = "auto";   ///< "auto", "none", or the path of a .hdr file.
    float exposure = 0.0f;              ///< At 1, white under pi lux is white. 0 is automatic.
    float ev = 0.0f;                    ///< Stops added to the exposure.
    ToneMap tonemap = ToneMap::neutral; ///< A scene of VRML alone is never tone mapped.
    Background background{};            ///< Behind everything.
    bool ground = false;                ///< A floor under the scene that shows only shadows.
    UpAxis up = UpAxis::y;              ///< Of the scene.

    DebugView debugView = DebugView::none; ///< Replaces or tints the picture.
    int debugLight = 0;                    ///< Index into `Scene::lights`.

    int textureUnits = 0;                 ///< Pretends to have fewer. 0 is what the driver reports.
    Profile profile = Profile::automatic; ///< Uses all of this OpenGL and no more.
    int shadowTileSize = 2048;            ///< Side of the largest slice, in texels: a power of two.
    float cascadeMoveMargin = 0.1f;       ///< Share of a cascade's width that the view may move without a redraw.
    float sunThreshold = 0.3f;            ///< Degrees that a sun may turn before its cascades are redrawn.
    int staticCacheTriangles = 8000;      ///< Static triangles at which a slice with movers gets a second layer.
    float shadowBudget = 1.0f;            ///< Scales the shadow work allowed in a real-time frame. 0 is no limit.
    float autoExposure = 0.0f;            ///< Stands in for what automatic exposure would meter. 0 meters.
    bool operator==(const Settings&) const = default;
};

} // namespace gnomon
