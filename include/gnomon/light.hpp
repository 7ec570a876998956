#pragma once
#include <glm/vec3.hpp>
#include <gnomon/ids.hpp>
#include <optional>

namespace gnomon {

/// Suns and spots shine along their node's -Z axis. A node's scale changes nothing about its light.
enum class LightType { sun, spot, point };

/// How stale a light's shadow may be in real time. Stills are never stale.
enum class ShadowRate {
    adaptive,   ///< Waits, for a few frames at most, when the frame's budget is spent.
    high,       ///< At least every second frame.
    everyFrame, ///< Never waits.
};

/// One light's shadow. The defaults suit any scene at any scale.
struct ShadowOptions {
    std::optional<bool> cast{};   ///< The mark. Without one, `Settings::shadows` decides.
    float strength = 1.0f;        ///< Share of the light that a blocker stops, 0 to 1.
    float lightSize = 0.0f;       ///< For soft shadows: a lamp's radius in metres, a sun's in radians. 0 chooses.
    float bias = 0.0f;            ///< Extra depth bias, in texels.
    float slopeScaleBias = 0.0f;  ///< Extra depth bias, in texels for each unit of the receiver's slope.
    int resolution = 0;           ///< The largest side of a slice, in texels. 0 chooses.
    bool backFaces = false;       ///< Only faces turned away from the light cast.
    float mipBias = 0.0f;         ///< +1 halves the resolution, -1 doubles it.
    int resolutionQuality = 0;    ///< 1 lets a slice be twice as wide as it otherwise may.
    bool adaptiveMip = true;      ///< False keeps the largest size at any distance.
    bool staticCache = true;      ///< False never keeps static casters in a layer of their own.
    float maxVisibleRange = 0.0f; ///< Metres from the camera at which the shadow has faded out. 0 is never.
    ShadowRate rate = ShadowRate::adaptive; ///< Throttling.
    bool operator==(const ShadowOptions&) const = default;
};

/// What makes a light follow the VRML97 equation. Its colour is then a display value, an intensity of 1
/// is pi lux, `range` is a hard radius, and the cone falls linearly in angle.
struct VrmlLight {
    float ambientIntensity = 0.0f;           ///< Never shadowed. 0 to 1.
    glm::vec3 attenuation{1.0f, 0.0f, 0.0f}; ///< Constant, per metre, per square metre.
    NodeId scope{};                          ///< If set, a sun lights only what is below this node.
    bool operator==(const VrmlLight&) const = default;
};

/// A light, as in KHR_lights_punctual. A new colour or intensity redraws no shadows.
struct Light {
    LightType type = LightType::point; ///< Its shape.
    glm::vec3 color{1.0f};             ///< Linear RGB.
    float intensity = 1.0f;            ///< Lux for a sun, else candela.
    float range = 0.0f;                ///< Metres; 0 is no limit. A shorter range means fewer shadow redraws.
    float innerCone = 0.0f;            ///< Radians from the axis at which a spot starts to fade.
    float outerCone = 0.78539816f;     ///< Radians from the axis at which it ends, up to pi / 2.
    bool enabled = true;               ///< False switches it off.
    ShadowOptions shadow{};            ///< Its shadow.
    std::optional<VrmlLight> vrml{};   ///< Set for lights from VRML files.
    bool operator==(const Light&) const = default;
};

} // namespace gnomon
