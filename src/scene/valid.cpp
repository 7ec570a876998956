#include "scene/valid.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <gnomon/error.hpp>
#include <numbers>

namespace gnomon {
namespace {

// A frustum needs some width, and less than a half turn.
constexpr double kNarrowestCone = 1e-3;
constexpr double kNarrowestView = 1e-6;
constexpr double kWidestView = std::numbers::pi - 1e-3;
constexpr double kRightAngle = std::numbers::pi / 2.0;

template <class Number> Field<Number> scalarField(Number& value, double low = 0.0, double high = kHugeValue) {
    return {{&value, 1}, low, high};
}

template <int Count> Field<float> colorField(glm::vec<Count, float>& value, double high = kHugeValue) {
    return {{&value.x, Count}, 0.0, high};
}

template <class Target> void clampFields(const char* what, Target& target, Property first, Property last) {
    for (int property = int(first); property <= int(last); ++property) {
        const auto field = fieldOf(target, Property(property));
        for (auto& number : field.numbers) {
            requireFinite(what, number);
            number = std::remove_reference_t<decltype(number)>(glm::clamp(double(number), field.low, field.high));
        }
    }
}

void requireWhole(const Image& image) {
    if (image.width <= 0 || image.height <= 0 ||
        image.pixels.size() != std::size_t(image.width) * std::size_t(image.height)) {
        throw UsageError("an image needs a positive size, and width times height pixels");
    }
}

void validateShadow(ShadowOptions& shadow) {
    requireFinite("a light's shadow", shadow.strength, shadow.lightSize, shadow.bias, shadow.slopeScaleBias,
                  shadow.mipBias, shadow.maxVisibleRange);
    shadow.strength = glm::clamp(shadow.strength, 0.0f, 1.0f);
    shadow.lightSize = std::max(shadow.lightSize, 0.0f);
    shadow.resolution = std::max(shadow.resolution, 0);
    shadow.maxVisibleRange = std::max(shadow.maxVisibleRange, 0.0f);
}

} // namespace

void throwNotFinite(const char* what) {
    throw UsageError(std::string(what) + " has a number that is not finite");
}

Field<float> fieldOf(Light& light, Property property) {
    switch (property) {
    case Property::lightColor: return colorField(light.color, 1e6);
    case Property::lightIntensity: return scalarField(light.intensity);
    case Property::lightRange: return scalarField(light.range);
    case Property::lightInnerCone: return scalarField(light.innerCone, 0.0, kRightAngle);
    case Property::lightOuterCone: return scalarField(light.outerCone, kNarrowestCone, kRightAngle);
    case Property::lightAmbientIntensity:
        return light.vrml ? scalarField(light.vrml->ambientIntensity, 0.0, 1.0) : Field<float>{};
    default: return {};
    }
}

Field<double> fieldOf(Camera& camera, Property property) {
    switch (property) {
    case Property::cameraYfov: return scalarField(camera.yfov, kNarrowestView, kWidestView);
    case Property::cameraHalfHeight: return scalarField(camera.halfHeight, 1e-12);
    case Property::cameraAspect: return scalarField(camera.aspect);
    case Property::cameraNear: return scalarField(camera.near);
    case Property::cameraFar: return scalarField(camera.far);
    default: return {};
    }
}

Field<float> fieldOf(Material& material, Property property) {
    switch (property) {
    case Property::baseColor: return colorField(material.baseColor, 1.0);
    case Property::alpha: return scalarField(material.baseColor.a, 0.0, 1.0);
    case Property::metallic: return scalarField(material.metallic, 0.0, 1.0);
    case Property::roughness: return scalarField(material.roughness, 0.0, 1.0);
    case Property::emissive: return colorField(material.emissive, 1e6);
    case Property::emissiveStrength: return scalarField(material.emissiveStrength);
    case Property::alphaCutoff: return scalarField(material.alphaCutoff);
    case Property::normalScale: return scalarField(material.normalScale, -1e6, 1e6);
    case Property::occlusionStrength: return scalarField(material.occlusionStrength, 0.0, 1.0);
    case Property::ior: return scalarField(material.ior, 0.0, 1e6);
    case Property::specular: return scalarField(material.specular, 0.0, 1.0);
    case Property::specularColor: return colorField(material.specularColor, 1e6);
    case Property::clearcoat: return scalarField(material.clearcoat, 0.0, 1.0);
    case Property::clearcoatRoughness: return scalarField(material.clearcoatRoughness, 0.0, 1.0);
    case Property::sheenColor: return colorField(material.sheenColor, 1.0);
    case Property::sheenRoughness: return scalarField(material.sheenRoughness, 0.0, 1.0);
    case Property::transmission: return scalarField(material.transmission, 0.0, 1.0);
    case Property::thickness: return scalarField(material.thickness);
    case Property::attenuationColor: return colorField(material.attenuationColor, 1.0);
    case Property::attenuationDistance: return scalarField(material.attenuationDistance, 1e-12);
    case Property::ambientIntensity: return scalarField(material.ambientIntensity, 0.0, 1.0);
    case Property::shininess: return scalarField(material.shininess, 0.0, 1.0);
    default: return {};
    }
}

glm::dquat unitRotation(const glm::dquat& rotation) {
    const double squared = glm::dot(rotation, rotation);
    if (std::abs(squared - 1.0) < 1e-12) return rotation; // So that storing what was read is no change.
    return squared > 0.0 && std::isfinite(squared) ? rotation / std::sqrt(squared) : Transform{}.rotation;
}

Transform validated(Transform transform) {
    requireFinite("a transform", transform.translation, transform.rotation, transform.scale);
    transform.rotation = unitRotation(transform.rotation);
    return transform;
}

Light validated(Light light) {
    clampFields("a light", light, Property::lightColor, Property::lightAmbientIntensity);
    validateShadow(light.shadow);
    if (light.vrml) {
        glm::vec3& attenuation = light.vrml->attenuation;
        requireFinite("a light's attenuation", attenuation);
        attenuation = glm::max(attenuation, 0.0f);
    }
    return light;
}

Camera validated(Camera camera) {
    clampFields("a camera", camera, Property::cameraYfov, Property::cameraFar);
    requireFinite("a camera", camera.shift, camera.pixelAspect);
    if (camera.pixelAspect <= 0.0) throw UsageError("a camera's pixel aspect must be positive");
    return camera;
}

Material validated(Material material) {
    // Infinity is this one's default.
    const bool clear = material.attenuationDistance == std::numeric_limits<float>::infinity();
    if (clear) material.attenuationDistance = 1.0f;
    clampFields("a material", material, Property::baseColor, Property::shininess);
    if (clear) material.attenuationDistance = std::numeric_limits<float>::infinity();
    requireFinite("a material", material.clearcoatNormalScale);

    std::erase_if(material.textures, [](const auto& entry) { return !entry.second.image; });
    for (const auto& [slot, texture] : material.textures) {
        requireWhole(*texture.image);
        requireFinite("a texture's transform", texture.transform);
        if (texture.uvSet < 0 || texture.uvSet >= kMaxUvSets) {
            throw UsageError("a texture's UV set must be from 0 to " + std::to_string(kMaxUvSets - 1));
        }
    }
    return material;
}

Atmosphere validated(Atmosphere atmosphere) {
    requireFinite("the fog", atmosphere.fog.color, atmosphere.fog.visibilityRange);
    atmosphere.fog.visibilityRange = std::max(atmosphere.fog.visibilityRange, 0.0f);
    if (const auto& backdrop = atmosphere.backdrop) {
        requireFinite("the backdrop", backdrop->skyColors, backdrop->skyAngles, backdrop->groundColors,
                      backdrop->groundAngles);
        for (const auto& image : backdrop->panorama) {
            if (image) requireWhole(*image);
        }
    }
    return atmosphere;
}

} // namespace gnomon
