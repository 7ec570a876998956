#pragma once
#include <array>
#include <gnomon/animation.hpp>
#include <gnomon/material.hpp>
#include <string_view>

// Where a glTF material keeps each value. The schema, the material reader and animation pointers all read these.
namespace gnomon::gltf {

/// A number or a colour in a material extension.
template <class Value> struct ExtensionFactor {
    std::string_view path; ///< Below the material's `extensions`.
    Value Material::* member;
    Property property;
};

constexpr std::array<ExtensionFactor<float>, 9> kExtensionNumbers{{
    {"KHR_materials_emissive_strength/emissiveStrength", &Material::emissiveStrength, Property::emissiveStrength},
    {"KHR_materials_ior/ior", &Material::ior, Property::ior},
    {"KHR_materials_specular/specularFactor", &Material::specular, Property::specular},
    {"KHR_materials_clearcoat/clearcoatFactor", &Material::clearcoat, Property::clearcoat},
    {"KHR_materials_clearcoat/clearcoatRoughnessFactor", &Material::clearcoatRoughness, Property::clearcoatRoughness},
    {"KHR_materials_sheen/sheenRoughnessFactor", &Material::sheenRoughness, Property::sheenRoughness},
    {"KHR_materials_transmission/transmissionFactor", &Material::transmission, Property::transmission},
    {"KHR_materials_volume/thicknessFactor", &Material::thickness, Property::thickness},
    {"KHR_materials_volume/attenuationDistance", &Material::attenuationDistance, Property::attenuationDistance},
}};

constexpr std::array<ExtensionFactor<glm::vec3>, 3> kExtensionColors{{
    {"KHR_materials_specular/specularColorFactor", &Material::specularColor, Property::specularColor},
    {"KHR_materials_sheen/sheenColorFactor", &Material::sheenColor, Property::sheenColor},
    {"KHR_materials_volume/attenuationColor", &Material::attenuationColor, Property::attenuationColor},
}};

/// A reference to a texture.
struct TextureField {
    std::string_view path; ///< Below the material.
    TextureSlot slot;
};

constexpr std::array<TextureField, 16> kTextureFields{{
    {"pbrMetallicRoughness/baseColorTexture", TextureSlot::baseColor},
    {"pbrMetallicRoughness/metallicRoughnessTexture", TextureSlot::metallicRoughness},
    {"normalTexture", TextureSlot::normal},
    {"emissiveTexture", TextureSlot::emissive},
    {"occlusionTexture", TextureSlot::occlusion},
    {"extensions/KHR_materials_transmission/transmissionTexture", TextureSlot::transmission},
    {"extensions/KHR_materials_clearcoat/clearcoatTexture", TextureSlot::clearcoat},
    {"extensions/KHR_materials_clearcoat/clearcoatNormalTexture", TextureSlot::clearcoatNormal},
    {"extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture", TextureSlot::clearcoatRoughness},
    {"extensions/KHR_materials_specular/specularTexture", TextureSlot::specular},
    {"extensions/KHR_materials_specular/specularColorTexture", TextureSlot::specularColor},
    {"extensions/KHR_materials_sheen/sheenColorTexture", TextureSlot::sheenColor},
    {"extensions/KHR_materials_sheen/sheenRoughnessTexture", TextureSlot::sheenRoughness},
    {"extensions/KHR_materials_volume/thicknessTexture", TextureSlot::thickness},
    {"extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture", TextureSlot::baseColor},
    {"extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture", TextureSlot::metallicRoughness},
}};

} // namespace gnomon::gltf
