#include "plan/material_table.hpp"

#include "plan/slots.hpp"
#include "shared/layout.h"

#include <glm/exponential.hpp>
#include <utility>

namespace gnomon {
namespace {

// A shadow map knows only blocked and open. What stops less than this share of the light is left out of it.
constexpr float kCastingOpacity = 0.5f;

MaterialFeatures featuresOf(const Material& m) {
    const Material plain;
    const bool extensible = m.shading == Shading::metallicRoughness;
    const bool transmission = extensible && m.transmission > 0.0f;
    return {.shading = m.shading,
            .alphaMode = m.alphaMode,
            .doubleSided = m.doubleSided,
            .emissive = m.shading != Shading::unlit && m.emissive * m.emissiveStrength != glm::vec3(0.0f),
            .specular = extensible &&
                        (m.ior != plain.ior || m.specular != plain.specular || m.specularColor != plain.specularColor ||
                         m.textures.contains(TextureSlot::specular) || m.textures.contains(TextureSlot::specularColor)),
            .clearcoat = extensible && m.clearcoat > 0.0f,
            .sheen = extensible && m.sheenColor != glm::vec3(0.0f),
            .transmission = transmission,
            .volume = transmission && m.thickness > 0.0f};
}

float alphaCutoff(const Material& material) {
    return material.alphaMode == AlphaMode::blend ? kCastingOpacity : material.alphaCutoff;
}

Casting castingOf(const Material& material, const MaterialFeatures& features) {
    const bool varies = material.textures.contains(TextureSlot::transmission) ||
                        material.textures.contains(TextureSlot::metallicRoughness);
    if (features.transmission && material.transmission > kCastingOpacity) {
        if (varies) return Casting::cutOut;
        if (material.transmission * (1.0f - material.metallic) > kCastingOpacity) return Casting::never;
    }
    if (material.alphaMode == AlphaMode::opaque) return Casting::solid;
    return material.baseColor.a < alphaCutoff(material) ? Casting::never : Casting::cutOut;
}

// Everything that the holes of a cut-out depend on.
bool sameHoles(const Material& a, const Material& b) {
    return a.baseColor.a == b.baseColor.a && alphaCutoff(a) == alphaCutoff(b) && a.alphaMode == b.alphaMode &&
           a.transmission == b.transmission && a.metallic == b.metallic && a.textures == b.textures;
}

} // namespace

unsigned MaterialFeatures::key() const {
    unsigned bits = unsigned(shading) << 2U | unsigned(alphaMode);
    for (const bool bit : {doubleSided, emissive, specular, clearcoat, sheen, transmission, volume, ground})
        bits = bits << 1U | unsigned(bit);
    return bits;
}

MaterialTable::MaterialTable() {
    assign(kGround, {});
    entries_[kGround].features.ground = true;
    entries_[kGround].casting = Casting::never;
    entries_[kGround].users = 1;
}

std::uint32_t MaterialTable::acquire(const Scene& scene, MaterialId id) {
    const std::uint32_t index = indexOf(id);
    if (grownTo(entries_, index).users++ == 0) assign(index, scene.material(id));
    return index;
}

void MaterialTable::release(std::uint32_t index) {
    if (--entries_[index].users == 0) assign(index, {});
}

MaterialTable::Change MaterialTable::refresh(const Scene& scene, MaterialId id) {
    const std::uint32_t index = indexOf(id);
    const Material& material = scene.material(id);
    if (index >= entries_.size() || entries_[index].users == 0 || entries_[index].material == material)
        return Change::none;
    const Casting before = entries_[index].casting;
    const bool holesChanged = before == Casting::cutOut && !sameHoles(entries_[index].material, material);
    assign(index, material);
    return holesChanged || entries_[index].casting != before ? Change::shadow : Change::look;
}

std::vector<std::uint32_t> MaterialTable::takeChanged() {
    return std::exchange(changed_, {});
}

void MaterialTable::assign(std::uint32_t index, const Material& m) {
    MaterialEntry& entry = grownTo(entries_, index);
    entry.material = m;
    entry.features = featuresOf(m);
    entry.casting = castingOf(m, entry.features);
    changed_.push_back(index);

    records_.resize(entries_.size() * kMaterialTexels);
    const std::span record = std::span(records_).subspan(std::size_t(index) * kMaterialTexels);
    record[kMaterialBaseColor] = m.baseColor;
    record[kMaterialSurface] = {m.shading == Shading::specularGlossiness ? 0.0f : m.metallic, m.roughness,
                                alphaCutoff(m), m.normalScale};
    record[kMaterialEmissive] = {m.emissive * m.emissiveStrength, m.occlusionStrength};
    record[kMaterialSpecular] = {m.specularColor, m.specular};
    record[kMaterialClearcoat] = {m.clearcoat, m.clearcoatRoughness, m.clearcoatNormalScale, m.ior};
    record[kMaterialSheen] = {m.sheenColor, m.sheenRoughness};
    record[kMaterialAbsorption] = {
        -glm::log(glm::max(m.attenuationColor, 1e-6f)) / std::max(m.attenuationDistance, 1e-20f), 0.0f};
    record[kMaterialTransmission] = {m.transmission, m.thickness, m.ambientIntensity, m.shininess};
}

} // namespace gnomon
