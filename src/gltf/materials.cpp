#include "gltf/materials.hpp"

#include "assets/files.hpp"
#include "assets/image_decode.hpp"
#include "assets/uri.hpp"
#include "gltf/faults.hpp"
#include "gltf/material_fields.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <glm/gtc/type_ptr.hpp>
#include <set>

namespace gnomon::gltf {
namespace {

constexpr std::string_view kGlossy = "KHR_materials_pbrSpecularGlossiness";

void readCoreFactors(const tinygltf::Material& from, Material& material) {
    const tinygltf::PbrMetallicRoughness& pbr = from.pbrMetallicRoughness;
    material.name = from.name;
    material.baseColor = glm::make_vec4(pbr.baseColorFactor.data());
    material.metallic = float(pbr.metallicFactor);
    material.roughness = float(pbr.roughnessFactor);
    material.emissive = glm::make_vec3(from.emissiveFactor.data());
    if (from.alphaMode == "MASK") material.alphaMode = AlphaMode::mask;
    if (from.alphaMode == "BLEND") material.alphaMode = AlphaMode::blend;
    material.alphaCutoff = float(from.alphaCutoff);
    material.doubleSided = from.doubleSided;
    material.normalScale = float(from.normalTexture.scale);
    material.occlusionStrength = float(from.occlusionTexture.strength);
}

void readExtensionFactors(const tinygltf::ExtensionMap& from, Material& material) {
    const auto readAll = [&](const auto& factors) {
        for (const auto& factor : factors) {
            material.*factor.member = numberOr(find(from, factor.path), material.*factor.member);
        }
    };
    readAll(kExtensionNumbers);
    readAll(kExtensionColors);
    // The specification forbids 0, which exporters write for a volume that absorbs nothing.
    if (material.attenuationDistance == 0.0f) material.attenuationDistance = Material().attenuationDistance;
    material.clearcoatNormalScale = numberOr(find(from, "KHR_materials_clearcoat/clearcoatNormalTexture/scale"), 1.0f);

    if (const tinygltf::Value& glossy = find(from, kGlossy); glossy.IsObject()) {
        material.shading = Shading::specularGlossiness;
        material.baseColor = numberOr(find(glossy, "diffuseFactor"), glm::vec4(1.0f));
        material.specularColor = numberOr(find(glossy, "specularFactor"), glm::vec3(1.0f));
        material.roughness = 1.0f - numberOr(find(glossy, "glossinessFactor"), 1.0f);
        material.metallic = 0.0f;
    }
    if (from.contains("KHR_materials_unlit")) material.shading = Shading::unlit;
}

Material factorsOf(const tinygltf::Model& model, int index) {
    Material material{.baseColor = glm::vec4(1.0f), .metallic = 1.0f, .roughness = 1.0f};
    if (index >= 0) {
        readCoreFactors(entry(model.materials, index), material);
        readExtensionFactors(entry(model.materials, index).extensions, material);
    }
    return material;
}

/// A material's reference to a texture, whether core glTF or an extension made it.
struct TextureReference {
    int texture;
    std::uint32_t texCoord;
    const tinygltf::Value& transform;
};

TextureReference coreReference(const auto& info) {
    return {info.index, std::uint32_t(info.texCoord), find(info.extensions, "KHR_texture_transform")};
}

TextureReference referenceOf(const tinygltf::Material& material, const TextureField& field) {
    constexpr std::string_view kInExtension = "extensions/";
    if (field.path.starts_with(kInExtension)) {
        const tinygltf::Value& info = find(material.extensions, field.path.substr(kInExtension.size()));
        return {indexOf(find(info, "index")), std::uint32_t(sizeOf(find(info, "texCoord"))),
                find(info, "extensions/KHR_texture_transform")};
    }
    switch (field.slot) {
    case TextureSlot::baseColor: return coreReference(material.pbrMetallicRoughness.baseColorTexture);
    case TextureSlot::metallicRoughness: return coreReference(material.pbrMetallicRoughness.metallicRoughnessTexture);
    case TextureSlot::normal: return coreReference(material.normalTexture);
    case TextureSlot::emissive: return coreReference(material.emissiveTexture);
    default: return coreReference(material.occlusionTexture);
    }
}

/// False for the textures of a fallback equation.
bool isInUse(const tinygltf::Material& material, const TextureField& field) {
    if (material.extensions.contains("KHR_materials_unlit") && field.slot != TextureSlot::baseColor) return false;
    return !field.path.starts_with("pbrMetallicRoughness") || !find(material.extensions, kGlossy).IsObject();
}

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

Sampler samplerOf(const tinygltf::Model& model, int texture) {
    const int index = entry(model.textures, texture).sampler;
    if (index < 0) return {};
    const tinygltf::Sampler& sampler = entry(model.samplers, index);
    const int far = sampler.minFilter;
    return {.wrapU = wrapOf(sampler.wrapS),
            .wrapV = wrapOf(sampler.wrapT),
            .smoothNear = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST,
            .smoothFar = far != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                         far != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST &&
                         far != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR,
            .mipmaps = far != TINYGLTF_TEXTURE_FILTER_NEAREST && far != TINYGLTF_TEXTURE_FILTER_LINEAR};
}

/// Such a factor is 1 only so that its texture decides. Alone, it would light up or plate the whole surface.
void makePlainWithout(TextureSlot slot, Material& material) {
    if (slot == TextureSlot::emissive) material.emissive = glm::vec3(0.0f);
    if (slot == TextureSlot::metallicRoughness) material.metallic = 0.0f;
    if (slot == TextureSlot::transmission) material.transmission = 0.0f;
}

} // namespace

glm::mat3 UvTransform::matrix() const {
    const float cosine = std::cos(rotation);
    const float sine = std::sin(rotation);
    return {glm::vec3(cosine, -sine, 0.0f) * scale.x, glm::vec3(sine, cosine, 0.0f) * scale.y, glm::vec3(offset, 1.0f)};
}

Materials::Materials(const Document& document, Buffers& buffers, LoadContext& context)
    : document_(document), buffers_(buffers), context_(context) {}

int Materials::imageOf(int texture) const {
    const tinygltf::Texture& stated = entry(document_.model.textures, texture);
    if (const int webp = indexOf(find(stated.extensions, "EXT_texture_webp/source")); webp >= 0) return webp;
    if (stated.source >= 0) return stated.source;
    if (stated.extensions.contains("KHR_texture_basisu")) {
        warn(context_, "textures: KHR_texture_basisu images cannot be decoded; those with no fallback are left out");
    } else {
        warn(context_, "textures[{}]: has no image, and is left out", texture);
    }
    return -1;
}

const UvSources& Materials::use(int index) {
    const auto [place, fresh] = used_.try_emplace(index);
    Used& used = place->second;
    if (!fresh || index < 0) return used.uvSources;
    const tinygltf::Material& material = entry(document_.model.materials, index);
    for (const TextureField& field : kTextureFields) {
        const TextureReference reference = referenceOf(material, field);
        if (reference.texture < 0 || !isInUse(material, field)) continue;
        const tinygltf::Value& texCoord = find(reference.transform, "texCoord");
        used.textures[field.slot] = {
            .image = imageOf(reference.texture),
            .texCoord = texCoord.IsNumber() ? std::uint32_t(sizeOf(texCoord)) : reference.texCoord,
            .sampler = samplerOf(document_.model, reference.texture),
            .transform = {.offset = numberOr(find(reference.transform, "offset"), glm::vec2(0.0f)),
                          .rotation = numberOr(find(reference.transform, "rotation"), 0.0f),
                          .scale = numberOr(find(reference.transform, "scale"), glm::vec2(1.0f))}};
    }
    chooseUvSources(used, index);
    return used.uvSources;
}

// A high TEXCOORD_n takes the place of one that the material does not read.
void Materials::chooseUvSources(Used& used, int index) const {
    std::set<std::uint32_t> wanted;
    for (const auto& [slot, texture] : used.textures) wanted.insert(texture.texCoord);
    for (auto& [slot, texture] : used.textures) {
        if (std::ranges::count(used.uvSources, texture.texCoord) > 0) continue;
        auto* spare = std::ranges::find_if(used.uvSources, [&](std::uint32_t set) { return !wanted.contains(set); });
        if (spare != used.uvSources.end()) {
            *spare = texture.texCoord;
        } else {
            warn(context_, "materials[{}]: reads more than {} UV sets; textures on TEXCOORD_{} are left out", index,
                 kMaxUvSets, texture.texCoord);
            texture.image = -1;
        }
    }
}

Materials::Images Materials::decodeUsedImages() const {
    std::set<int> wanted;
    for (const auto& [index, used] : used_) {
        for (const auto& [slot, texture] : used.textures) wanted.insert(texture.image);
    }
    wanted.erase(-1);

    // Entries that name the same bytes are decoded once.
    std::map<std::pair<int, std::string_view>, std::size_t> placeOfSource;
    std::map<int, std::size_t> placeOfImage;
    std::deque<Fetched> fetched;
    std::vector<std::string_view> files;
    for (const int image : wanted) {
        const Source& source = entry(document_.images, image);
        const auto [place, fresh] = placeOfSource.try_emplace({source.view, source.uri}, files.size());
        placeOfImage[image] = place->second;
        if (!fresh) continue;
        const bool inView = source.view >= 0 || source.uri.empty();
        const Fetched& file =
            fetched.emplace_back(inView ? Fetched() : fetchUri(source.uri, context_.file(), context_));
        files.emplace_back();
        if (file.bytes) files.back() = *file.bytes;
        if (source.view >= 0) files.back() = buffers_.view(source.view);
    }

    const std::vector<DecodedImage> decoded = decodeImages(files, context_);
    Images images{{-1, nullptr}};
    for (const auto& [image, place] : placeOfImage) {
        images[image] = decoded[place].image;
        const std::string& problem = fetched[place].problem.empty() ? decoded[place].problem : fetched[place].problem;
        if (problem.empty()) continue;
        const std::string& uri = entry(document_.images, image).uri;
        const std::string name = fetched[place].bytes && !isDataUri(uri) ? fmt::format(" (\"{:.200}\")", uri) : "";
        warn(context_, "images[{}]{}: {}{}", image, name, problem, images[image] ? "" : "; drawing without it");
    }
    return images;
}

void Materials::addTo(Scene& scene, NodeId owner) {
    const Images images = decodeUsedImages();
    for (auto& [index, used] : used_) {
        Material material = factorsOf(document_.model, index);
        for (const auto& [slot, texture] : used.textures) {
            if (const std::shared_ptr<const Image>& image = images.at(texture.image)) {
                const auto uvSet = int(std::ranges::find(used.uvSources, texture.texCoord) - used.uvSources.begin());
                material.textures[slot] = {image, texture.sampler, uvSet, texture.transform.matrix()};
            } else {
                makePlainWithout(slot, material);
            }
        }
        used.id = scene.addMaterial(std::move(material), owner);
    }
}

MaterialId Materials::id(int index) const {
    const auto found = used_.find(index);
    return found == used_.end() ? MaterialId() : found->second.id;
}

const UvTransform* Materials::uvTransform(int index, TextureSlot slot) const {
    const auto& textures = used_.at(index).textures;
    const auto found = textures.find(slot);
    return found == textures.end() ? nullptr : &found->second.transform;
}

} // namespace gnomon::gltf
