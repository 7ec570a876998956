#include "vrml/lights.hpp"

#include "assets/shadow_fields.hpp"
#include "vrml/placement.hpp"

#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <spdlog/fmt/fmt.h>

namespace gnomon::vrml {
namespace {

constexpr glm::dvec3 kLightAxis(0.0, 0.0, -1.0);

FieldValue fieldValueOf(const Value& value) {
    if (const auto* numbers = std::get_if<glm::dvec4>(&value.data)) return numbers->x;
    std::string words;
    for (const std::string& word : std::get<std::vector<std::string>>(value.data)) {
        if (words.size() > kLongestName) break;
        words += word.substr(0, kLongestName) + ' ';
    }
    return words;
}

template <class Target>
Target readShadowFields(const Node& node, std::span<const ShadowField<Target>> fields, Document& document) {
    Target target;
    for (const ShadowField<Target>& field : fields) {
        const Value* value = node.given(field.name);
        if (value != nullptr && !field.set(target, fieldValueOf(*value))) {
            document.warn(value->place, fmt::format("{} is ignored: expected {}", field.name, field.expected));
        }
    }
    return target;
}

void aimAlongDirections(Track& track) {
    track = subdivided(track);
    std::vector<float> rotations;
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        const glm::quat q = turnBetween(kLightAxis, vec3At(track.values, key));
        rotations.insert(rotations.end(), {q.x, q.y, q.z, q.w});
    }
    track.values = std::move(rotations);
}

void driveLight(const Node& node, NodeId holder, double scale, Timeline& timeline) {
    const auto drive = [&](std::string_view field, Property property, const Timeline::Conversion& convert = {}) {
        timeline.drive(node, field, {.node = holder, .property = property}, convert);
    };
    drive("location", Property::translation);
    drive("direction", Property::rotation, aimAlongDirections);
    drive("color", Property::lightColor);
    drive("intensity", Property::lightIntensity);
    drive("ambientIntensity", Property::lightAmbientIntensity);
    drive("beamWidth", Property::lightInnerCone);
    drive("cutOffAngle", Property::lightOuterCone);
    // A range of 0 would mean no limit.
    drive("radius", Property::lightRange, linearMap(scale, 1e-9));
}

} // namespace

void placeLight(const Node& node, NodeId holder, NodeId scope, Stage& stage) {
    const double scale = worldScale(stage.scene, holder);
    Light light{.color = node.color("color"),
                .intensity = std::max(float(node.number("intensity")), 0.0f),
                .enabled = node.flag("on"),
                .shadow = readShadowFields(node, lightShadowFields(), stage.document),
                .vrml = VrmlLight{node.fraction("ambientIntensity")}};
    Transform pose;
    if (node.kind() != Kind::pointLight) pose.rotation = turnBetween(kLightAxis, node.vec3("direction"));
    if (node.kind() == Kind::directionalLight) {
        light.type = LightType::sun;
        if (!node.flag("global")) light.vrml->scope = scope;
    } else {
        // The standard measures distances from a lamp in the lamp's own coordinates.
        pose.translation = node.vec3("location");
        light.range = float(std::min<double>(node.number("radius") * scale, std::numeric_limits<float>::max()));
        light.enabled &= light.range > 0.0f || stage.timeline.motion(node, "radius") != nullptr;
        light.vrml->attenuation = node.vec3("attenuation") / glm::dvec3(1.0, scale, scale * scale);
    }
    if (node.kind() == Kind::spotLight) {
        light.type = LightType::spot;
        light.innerCone = float(node.number("beamWidth"));
        light.outerCone = float(node.number("cutOffAngle"));
    }
    stage.scene.setTransform(holder, pose);
    stage.scene.setLight(holder, light);
    driveLight(node, holder, scale, stage.timeline);
}

void applyShadowFlags(const Node& node, NodeId holder, Stage& stage) {
    const NodeFlags flags = readShadowFields(node, nodeShadowFields(), stage.document);
    if (flags != NodeFlags{}) stage.scene.setFlags(holder, flags);
}

} // namespace gnomon::vrml
