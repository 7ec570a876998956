#include "scene/metering.hpp"

#include "scene/axes.hpp"
#include "scene/outline.hpp"
#include "scene/ray_grid.hpp"
#include "scene/scene_state.hpp"

#include <algorithm>
#include <numbers>

namespace gnomon {
namespace {

constexpr glm::ivec2 kMeterRays(40, 24);
/// Shares of the animation's length. They are uneven, so that a periodic light is met in several phases.
constexpr std::array kMeterTimes{0.23, 0.5, 0.81};
/// A surface seen against the light counts as lit this well, as it would to a photographer's dome.
constexpr double kLeastCosine = 0.6;
/// This share of the lit picture is at or below white.
constexpr double kWhiteShare = 0.9;
/// And nearly all of it is below a few times white, so that a small pool of light keeps its detail.
constexpr double kHighlightShare = 0.99;
constexpr double kHighlightHeadroom = 4.0;
/// A flat shape with this share of the scene's radius is a floor.
constexpr double kWideFloor = 0.25;

/// A light that is on, in world space.
struct MeteredLight {
    Light light;
    glm::dvec3 position;
    glm::dvec3 backward;
    double strength; ///< Of its strongest colour.
    double cosInner;
    double cosOuter;
    bool operator==(const MeteredLight&) const = default;

    /// Lux on a surface that faces it, `distance` away in the direction opposite to `toward`.
    [[nodiscard]] double lampLux(const glm::dvec3& toward, double distance) const {
        double lux = strength;
        if (light.type == LightType::spot) {
            const double inside = (glm::dot(toward, backward) - cosOuter) / std::max(cosInner - cosOuter, 1e-3);
            if (inside <= 0.0) return 0.0;
            lux *= std::min(inside * inside, 1.0);
        }
        if (light.vrml) {
            return lux /
                   std::max(glm::dot(glm::dvec3(light.vrml->attenuation), {1.0, distance, distance * distance}), 1.0);
        }
        const double reached = light.range > 0.0f ? distance / light.range : 0.0;
        return lux * (1.0 - reached * reached * reached * reached) / (distance * distance);
    }
};

std::vector<MeteredLight> shiningLights(const Scene& scene) {
    std::vector<MeteredLight> shining;
    for (const NodeId node : scene.lights()) {
        const Light& light = *scene.light(node);
        const double strength = double(std::max({light.color.r, light.color.g, light.color.b})) * light.intensity *
                                (light.vrml ? std::numbers::pi : 1.0);
        if (!light.enabled || strength == 0.0 || !scene.effectiveFlags(node).visible) continue;
        const glm::dmat4& world = scene.worldMatrix(node);
        shining.push_back({light, world[3], rigidAxes(glm::dmat3(world))[2], strength, std::cos(light.innerCone),
                           std::cos(light.outerCone)});
    }
    return shining;
}

double illuminance(const std::vector<MeteredLight>& lights, const glm::dvec3& point, const glm::dvec3& normal) {
    double sum = 0.0;
    double strongest = 0.0;
    for (const MeteredLight& each : lights) {
        glm::dvec3 toward = each.backward;
        double lux = each.strength;
        if (each.light.type != LightType::sun) {
            toward = each.position - point;
            const double squared = glm::dot(toward, toward);
            const double range = each.light.range;
            if (squared == 0.0 || (range > 0.0 && squared >= range * range)) continue;
            const double distance = std::sqrt(squared);
            toward *= 1.0 / distance;
            lux = each.lampLux(toward, distance);
        }
        sum += lux * std::max(glm::dot(normal, toward), 0.0);
        strongest = std::max(strongest, lux);
    }
    return std::max(sum, kLeastCosine * strongest);
}

/// A close view of a small model on a wide floor, which a view of the whole floor would all but miss.
std::optional<View> closeUp(const Survey& survey, const std::vector<MeteredLight>& lights, UpAxis up) {
    const double wide = kWideFloor * survey.bounds().radius();
    const glm::dvec3 upward = compassDirection(0.0, 90.0, up);
    Bounds model;
    for (const PlacedShape& shape : survey.shapes()) {
        const double height = glm::dot(shape.bounds.max - shape.bounds.min, upward);
        if (shape.bounds.radius() < wide || height > 0.1 * wide) model.add(shape.bounds);
    }
    // What surrounds a lamp may be only its bulb.
    const auto inModel = [&](const MeteredLight& each) {
        return each.light.type != LightType::sun && glm::clamp(each.position, model.min, model.max) == each.position;
    };
    if (model.radius() == 0.0 || model.radius() >= wide || std::ranges::any_of(lights, inModel)) return std::nullopt;
    const glm::dvec3 away = 4.0 * model.radius() * compassDirection(Framing{}.azimuth, Framing{}.elevation, up);
    return View{.pose = lookAt(model.center() + away, model.center(), upward).matrix()};
}

/// Gathers the illuminance of lit points, in lux.
class LightMeter {
public:
    /// Reads what the first camera sees; failing that, the model or the framed scene; failing that, its middle.
    void read(const Scene& scene, const Survey& survey, const std::vector<MeteredLight>& lights, UpAxis up) {
        if (lights.empty() || survey.shapes().empty()) return;
        const NodeId camera = SceneState::of(scene).cameras.first();
        if (camera && readView(scene.view(camera), survey, lights)) return;
        if (const auto close = closeUp(survey, lights, up); close && readView(*close, survey, lights)) return;
        if (readView(frameOutline(survey, double(kMeterRays.x) / kMeterRays.y, {.up = up}), survey, lights)) return;
        add(illuminance(lights, survey.bounds().center(), glm::dvec3(0.0)));
    }

    [[nodiscard]] float exposure() {
        if (readings_.empty()) return 1.0f;
        std::ranges::sort(readings_);
        const auto at = [&](double share) { return readings_[std::size_t(share * double(readings_.size() - 1))]; };
        const double white = std::max(at(kWhiteShare), at(kHighlightShare) / kHighlightHeadroom);
        return float(glm::clamp(std::numbers::pi / white, 1e-20, 1e20));
    }

private:
    static bool takesLight(const PlacedShape& shape) {
        return shape.material->shading != Shading::unlit && shape.material->shading != Shading::vrmlUnlit;
    }

    bool readView(const View& view, const Survey& survey, const std::vector<MeteredLight>& lights) {
        RayGrid grid(view, kMeterRays, RayGrid::Sides::shown);
        grid.cast(survey.shapes(), takesLight);
        const std::size_t before = readings_.size();
        for (const RayHit& hit : grid.hits()) {
            if (hit.found()) add(illuminance(lights, hit.position, direction(hit.normal).value_or(glm::dvec3(0.0))));
        }
        return readings_.size() > before;
    }

    void add(double lux) {
        if (lux > 0.0) readings_.push_back(lux);
    }

    std::vector<double> readings_;
};

} // namespace

float meterExposure(Scene& scene, const Survey& survey, UpAxis up) {
    LightMeter meter;
    const std::vector<MeteredLight> atStart = shiningLights(scene);
    meter.read(scene, survey, atStart, up);
    if (const double duration = scene.duration(); duration > 0.0) {
        for (const double share : kMeterTimes) {
            scene.setTime(share * duration);
            const std::vector<MeteredLight> now = shiningLights(scene);
            if (now != atStart) meter.read(scene, Survey(scene), now, up);
        }
    }
    return meter.exposure();
}

} // namespace gnomon
