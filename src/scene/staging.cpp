#include "scene/staging.hpp"

#include "scene/enclosure.hpp"
#include "scene/metering.hpp"
#include "scene/outline.hpp"
#include "scene/saved_pose.hpp"

#include <algorithm>
#include <numbers>

namespace gnomon {
namespace {

/// Shares of white, after exposure, on a white surface.
constexpr float kKeyLevel = 0.65f;
constexpr float kStudioLevel = 0.45f;
constexpr float kFillLevel = 0.075f; // The neutral tone map takes up to 0.04 off dark colours.
/// Degrees. The key is to the left of the default view, so that shadows fall to the right, in sight.
constexpr double kKeyAzimuth = Framing{}.azimuth - 65.0;
constexpr double kKeyElevation = 55.0;

/// What kinds of thing a scene holds.
struct Contents {
    bool vrml = false;
    bool otherShapes = false;
    bool lights = false;
    bool otherLights = false;
    bool unmarkedVrmlSun = false;
};

Contents contentsOf(const Scene& scene, const Survey& survey) {
    Contents contents{.vrml = scene.atmosphere() != nullptr};
    for (const PlacedShape& shape : survey.shapes()) {
        const Shading shading = shape.material->shading;
        (shading == Shading::vrml || shading == Shading::vrmlUnlit ? contents.vrml : contents.otherShapes) = true;
    }
    for (const NodeId node : scene.lights()) {
        const Light& light = *scene.light(node);
        contents.lights = true;
        contents.otherLights |= !light.vrml;
        contents.unmarkedVrmlSun |= light.vrml && light.type == LightType::sun && !light.shadow.cast;
    }
    return contents;
}

/// Sets the levels that follow from the exposure.
void addLighting(Staging& staging, const Settings& settings, bool hasLights) {
    // What the scene did not bring keeps its brightness in the picture, unless the user has set the exposure.
    const float white = settings.exposure > 0.0f ? 1.0f : 1.0f / staging.exposure;
    const bool studio = settings.environment == "auto";
    const bool none = settings.environment == "none";
    staging.emissiveScale = white;
    if (staging.displayValues) {
        staging.environmentScale = !none && settings.background.kind == Background::Kind::environment ? white : 0.0f;
        return;
    }
    if (studio) {
        staging.environmentScale = hasLights ? kFillLevel / staging.exposure : kStudioLevel * white;
    } else if (!none) {
        staging.environmentScale = white;
    }
    if (!hasLights && (studio || none)) {
        staging.keyLight = Light{.type = LightType::sun,
                                 .intensity = std::numbers::pi_v<float> * (studio ? kKeyLevel : 1.0f) * white,
                                 .shadow = {.cast = true}};
    }
}

} // namespace

Staging stageScene(Scene& scene, const Settings& settings) {
    const WithoutViewer unviewed(scene);
    const SavedPose saved(scene);
    scene.setTime(0.0);
    const Survey survey(scene);
    const Contents contents = contentsOf(scene, survey);

    Staging staging{.displayValues = contents.vrml && !contents.otherShapes && !contents.otherLights,
                    .towardKeyLight = compassDirection(kKeyAzimuth, kKeyElevation, settings.up),
                    .bounds = survey.bounds()};
    if (const std::vector<NodeId> cameras = scene.cameras(); contents.unmarkedVrmlSun && !cameras.empty()) {
        staging.viewpointShutIn =
            isShutIn(survey, scene.worldMatrix(cameras.front())[3], compassDirection(0.0, 90.0, settings.up));
    }
    if (settings.exposure > 0.0f) {
        staging.exposure = settings.exposure;
    } else if (settings.autoExposure > 0.0f) {
        staging.exposure = settings.autoExposure;
    } else if (contents.otherLights) { // VRML lights are made for an exposure of 1.
        staging.exposure = meterExposure(scene, survey, settings.up);
    }
    addLighting(staging, settings, contents.lights);
    return staging;
}

} // namespace gnomon
