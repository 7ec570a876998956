#include "render/material_store.hpp"

#include "plan/resample.hpp"
#include "shared/layout.h"

#include <algorithm>
#include <glm/mat3x2.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon {
namespace {

// In the order of `TextureSlot`.
constexpr std::array<std::string_view, 14> kSlotNames{
    "BASE_COLOR",          "METALLIC_ROUGHNESS", "NORMAL",   "EMISSIVE",    "OCCLUSION", "TRANSMISSION",
    "CLEARCOAT",           "SPECULAR_COLOR",     "SPECULAR", "SHEEN_COLOR", "THICKNESS", "CLEARCOAT_NORMAL",
    "CLEARCOAT_ROUGHNESS", "SHEEN_ROUGHNESS"};

using SlottedTexture = std::pair<TextureSlot, const Texture*>;

// The most important `most` of a material's textures.
std::vector<SlottedTexture> usedTextures(const Material& material, std::size_t most) {
    std::vector<SlottedTexture> used;
    for (const auto& [slot, texture] : material.textures)
        if (texture.image && !texture.image->pixels.empty() && used.size() < most) used.emplace_back(slot, &texture);
    return used;
}

bool anyTransformed(const std::vector<SlottedTexture>& textures) {
    return std::ranges::any_of(textures,
                               [](const SlottedTexture& used) { return used.second->transform != glm::mat3(1.0f); });
}

bool holdsSrgb(TextureSlot slot, const MaterialFeatures& features) {
    return !features.vrml() &&
           (slot == TextureSlot::baseColor || slot == TextureSlot::emissive || slot == TextureSlot::specularColor ||
            slot == TextureSlot::sheenColor ||
            (slot == TextureSlot::metallicRoughness && features.shading == Shading::specularGlossiness));
}

gl::Texture2D upload(gl::Device& gl, const Image& image, const gl::Format& format) {
    if (std::max(image.width, image.height) > gl.caps().maxTextureSize) return upload(gl, halved(image), format);
    gl::Texture2D texture(gl, {image.width, image.height}, format, image.pixels.data());
    gl.GenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

std::int64_t bytesWithMipmaps(const gl::Texture2D& texture) {
    return std::int64_t(texture.size().x) * texture.size().y * 16 / 3;
}

GLint wrapMode(Wrap wrap) {
    if (wrap == Wrap::repeat) return GL_REPEAT;
    return wrap == Wrap::clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

} // namespace

void MaterialStore::update(MaterialTable& materials) {
    const std::vector<std::uint32_t> changed = materials.takeChanged();
    const auto records = materials.records();
    if (std::exchange(tableSize_, records.size()) != records.size()) {
        table_.assign(records);
    } else {
        for (const std::size_t index : changed)
            table_.patch(index * kMaterialTexels, records.subspan(index * kMaterialTexels, kMaterialTexels));
    }
    table_.bind(unit::kMaterialTable);
    if (changed.empty()) return;
    std::erase_if(textures_, [this](const auto& entry) {
        const bool unused = entry.second.image.expired();
        if (unused) bytes_ -= bytesWithMipmaps(entry.second.texture);
        return unused;
    });
}

gl::Defines MaterialStore::defines(const MaterialEntry& entry, const MeshEntry& mesh) const {
    const MaterialFeatures& features = entry.features;
    const bool triangles = mesh.source->topology == Topology::triangles;
    gl::Defines defines;
    defines.set("UNLIT", int(isUnlit(features, mesh)))
        .set("GROUND_MATERIAL", int(features.ground))
        .flag("TRIANGLES", triangles)
        .flag("VERTEX_NORMALS", mesh.layout.normals)
        .flag("VERTEX_COLORS", mesh.layout.colors)
        .flag("ALPHA_MASK", features.alphaMode == AlphaMode::mask)
        .flag("ALPHA_BLEND", features.alphaMode == AlphaMode::blend)
        .flag("EMISSIVE", features.emissive)
        .flag("TRANSMISSION", features.transmission)
        .flag("VOLUME", features.volume)
        .flag("LAYERED", features.layered() || features.transmission)
        .flag("SPECULAR", features.specular)
        .flag("SPECULAR_GLOSSINESS", features.shading == Shading::specularGlossiness)
        .flag("CLEARCOAT", features.clearcoat)
        .flag("SHEEN", features.sheen);

    const auto textures = usedTextures(entry.material, mostTextures_);
    int uvSets = 0;
    int index = 0;
    for (const auto& [slot, texture] : textures) {
        const std::string name(kSlotNames.at(std::size_t(slot)));
        const int set = texture->uvSet >= 0 && texture->uvSet < mesh.layout.uvSets ? texture->uvSet : -1;
        defines.set(name + "_TEXTURE", index++).set(name + "_UV", set);
        defines.flag("VERTEX_TANGENTS",
                     mesh.layout.tangents && (slot == TextureSlot::normal || slot == TextureSlot::clearcoatNormal));
        uvSets = std::max(uvSets, set + 1);
    }
    if (index > 0) defines.set("MATERIAL_TEXTURES", index).flag("UV_TRANSFORMS", anyTransformed(textures));
    if (uvSets > 0) defines.set("UV_SETS", uvSets);
    return defines;
}

void MaterialStore::bind(const MaterialEntry& entry, GLuint program) {
    if (entry.material.textures.size() > mostTextures_ && !std::exchange(warned_, true)) {
        log_(
            Severity::warning,
            fmt::format(
                "material \"{}\" has {} textures, and there are texture units for {}; the least important are left out",
                entry.material.name, entry.material.textures.size(), mostTextures_));
    }
    const auto textures = usedTextures(entry.material, mostTextures_);
    std::vector<glm::mat3x2> transforms;
    for (const auto& [slot, texture] : textures) {
        textureFor(texture->image, holdsSrgb(slot, entry.features))
            .bind(*gl_, unit::kMaterialTextures + int(transforms.size()), samplerFor(texture->sampler));
        transforms.emplace_back(texture->transform);
    }
    if (anyTransformed(textures)) {
        gl_->UniformMatrix3x2fv(gl_->GetUniformLocation(program, "uvTransforms"), GLsizei(transforms.size()), GL_FALSE,
                                &transforms[0][0].x);
    }
}

const gl::Texture2D& MaterialStore::textureFor(const std::shared_ptr<const Image>& image, bool srgb) {
    Uploaded& uploaded = textures_[{image.get(), srgb}];
    if (uploaded.image.expired()) { // New, or a new image at an old one's address.
        bytes_ -= bytesWithMipmaps(uploaded.texture);
        uploaded = {image, upload(*gl_, *image, srgb ? gl::kSrgba8 : gl::kRgba8)};
        bytes_ += bytesWithMipmaps(uploaded.texture);
    }
    return uploaded.texture;
}

GLuint MaterialStore::samplerFor(const Sampler& sampler) {
    const auto [found, added] = samplers_.try_emplace(sampler, *gl_);
    const GLuint name = found->second.name();
    if (!added) return name;
    const GLint mipmapped = sampler.smoothFar ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    const GLint plain = sampler.smoothFar ? GL_LINEAR : GL_NEAREST;
    gl_->SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, sampler.mipmaps ? mipmapped : plain);
    gl_->SamplerParameteri(name, GL_TEXTURE_MAG_FILTER, sampler.smoothNear ? GL_LINEAR : GL_NEAREST);
    gl_->SamplerParameteri(name, GL_TEXTURE_WRAP_S, wrapMode(sampler.wrapU));
    gl_->SamplerParameteri(name, GL_TEXTURE_WRAP_T, wrapMode(sampler.wrapV));
    setSharpness(sampler, name);
    return name;
}

void MaterialStore::filterFor(bool still, int samples) {
    const float anisotropy = still ? 1.0f : gl_->caps().anisotropy;
    const float levelBias = -0.5f * std::log2(float(samples));
    if (anisotropy == anisotropy_ && levelBias == levelBias_) return;
    anisotropy_ = anisotropy;
    levelBias_ = levelBias;
    for (const auto& [sampler, name] : samplers_) setSharpness(sampler, name.name());
}

void MaterialStore::setSharpness(const Sampler& sampler, GLuint name) const {
    gl_->SamplerParameterf(name, GL_TEXTURE_LOD_BIAS, levelBias_);
    // With anisotropy, drivers may smooth a texture that asks to be blocky.
    if (gl_->caps().anisotropy > 1.0f && sampler.mipmaps && sampler.smoothNear && sampler.smoothFar)
        gl_->SamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy_);
}

} // namespace gnomon
