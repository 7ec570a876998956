#include "gltf/pointers.hpp"

#include "core/text.hpp"
#include "gltf/material_fields.hpp"

namespace gnomon::gltf {
namespace {

struct PointerRow {
    Owner owner;
    std::string_view path;
    Property property;
    std::size_t width = 1;
};

constexpr auto kPointerRows = std::to_array<PointerRow>({
    {Owner::node, "translation", Property::translation, 3},
    {Owner::node, "rotation", Property::rotation, 4},
    {Owner::node, "scale", Property::scale, 3},
    {Owner::node, "weights", Property::morphWeights},
    {Owner::node, "extensions/KHR_node_visibility/visible", Property::visible},
    {Owner::light, "color", Property::lightColor, 3},
    {Owner::light, "intensity", Property::lightIntensity},
    {Owner::light, "range", Property::lightRange},
    {Owner::light, "spot/innerConeAngle", Property::lightInnerCone},
    {Owner::light, "spot/outerConeAngle", Property::lightOuterCone},
    {Owner::camera, "perspective/yfov", Property::cameraYfov},
    {Owner::camera, "perspective/aspectRatio", Property::cameraAspect},
    {Owner::camera, "perspective/znear", Property::cameraNear},
    {Owner::camera, "perspective/zfar", Property::cameraFar},
    {Owner::camera, "orthographic/ymag", Property::cameraHalfHeight},
    {Owner::camera, "orthographic/znear", Property::cameraNear},
    {Owner::camera, "orthographic/zfar", Property::cameraFar},
    {Owner::material, "pbrMetallicRoughness/baseColorFactor", Property::baseColor, 4},
    {Owner::material, "pbrMetallicRoughness/metallicFactor", Property::metallic},
    {Owner::material, "pbrMetallicRoughness/roughnessFactor", Property::roughness},
    {Owner::material, "emissiveFactor", Property::emissive, 3},
    {Owner::material, "alphaCutoff", Property::alphaCutoff},
    {Owner::material, "normalTexture/scale", Property::normalScale},
    {Owner::material, "occlusionTexture/strength", Property::occlusionStrength},
});

// In the order of `Owner`, and of `UvPart`.
constexpr auto kOwnerPrefixes =
    std::to_array<std::string_view>({"/nodes/", "/extensions/KHR_lights_punctual/lights/", "/cameras/", "/materials/"});
constexpr auto kUvPartNames = std::to_array<std::string_view>({"offset", "rotation", "scale"});

/// Removes `prefix` from `text`, if it is there.
bool consume(std::string_view& text, std::string_view prefix) {
    const bool there = text.starts_with(prefix);
    if (there) text.remove_prefix(prefix.size());
    return there;
}

std::optional<Pointer> intoTextureTransform(int material, std::string_view path) {
    for (const TextureField& field : kTextureFields) {
        std::string_view rest = path;
        if (!consume(rest, field.path) || !consume(rest, "/extensions/KHR_texture_transform/")) continue;
        for (const UvPart part : {UvPart::offset, UvPart::rotation, UvPart::scale}) {
            if (rest != kUvPartNames.at(std::size_t(part))) continue;
            const std::size_t width = part == UvPart::rotation ? 1 : 2;
            return Pointer{Owner::material, material, Property::textureTransform, width, field.slot, part};
        }
    }
    return std::nullopt;
}

std::optional<Pointer> intoOwner(Owner owner, int index, std::string_view path) {
    for (const PointerRow& row : kPointerRows) {
        if (row.owner == owner && row.path == path) return Pointer{owner, index, row.property, row.width};
    }
    if (owner != Owner::material) return std::nullopt;
    if (std::string_view rest = path; consume(rest, "extensions/")) {
        for (const auto& factor : kExtensionNumbers) {
            if (factor.path == rest) return Pointer{owner, index, factor.property, 1};
        }
        for (const auto& factor : kExtensionColors) {
            if (factor.path == rest) return Pointer{owner, index, factor.property, 3};
        }
    }
    return intoTextureTransform(index, path);
}

} // namespace

std::optional<Pointer> parsePointer(std::string_view text) {
    for (std::size_t owner = 0; owner < kOwnerPrefixes.size(); ++owner) {
        if (!consume(text, kOwnerPrefixes.at(owner))) continue;
        const std::size_t slash = text.find('/');
        const std::optional<int> index = parseNumber<int>(text.substr(0, slash));
        if (!index || slash == std::string_view::npos) break;
        return intoOwner(Owner(owner), *index, text.substr(slash + 1));
    }
    return std::nullopt;
}

} // namespace gnomon::gltf
