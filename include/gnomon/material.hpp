#pragma once
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <gnomon/image.hpp>
#include <limits>
#include <map>
#include <memory>
#include <string>

namespace gnomon {

/// What a texture shows outside 0 to 1.
enum class Wrap { repeat, clamp, mirror };

/// How a texture is read.
struct Sampler {
    Wrap wrapU = Wrap::repeat; ///< Horizontally.
    Wrap wrapV = Wrap::repeat; ///< Vertically.
    bool smoothNear = true;    ///< Bilinear, not nearest, when magnified.
    bool smoothFar = true;     ///< Bilinear, not nearest, when minified.
    bool mipmaps = true;       ///< Averages texels when minified.
    auto operator<=>(const Sampler&) const = default;
};

/// An image as a material uses it.
struct Texture {
    std::shared_ptr<const Image> image; ///< Uploaded once, however many materials share it.
    Sampler sampler{};                  ///< Wrapping and filtering.
    int uvSet = 0;                      ///< Index into `MeshData::uvSets`.
    glm::mat3 transform{1.0f};          ///< Applied to (u, v, 1).
    bool operator==(const Texture&) const = default;
};

/// What a texture multiplies. Channels and colour spaces are glTF's. The order is that of importance:
/// when texture units run out, the last are dropped first.
enum class TextureSlot {
    baseColor,
    metallicRoughness, ///< Under `Shading::specularGlossiness`: specular colour, and glossiness in alpha.
    normal,
    emissive,
    occlusion,
    transmission,
    clearcoat,
    specularColor,
    specular,
    sheenColor,
    thickness,
    clearcoatNormal,
    clearcoatRoughness,
    sheenRoughness,
};

/// Which equation lights a material.
enum class Shading {
    metallicRoughness,  ///< Core glTF.
    specularGlossiness, ///< KHR_materials_pbrSpecularGlossiness: `specularColor`, and 1 - `roughness`.
    unlit,              ///< `baseColor` as it is, whatever the exposure.
    vrml,               ///< The VRML97 equation, with `baseColor` as diffuseColor. Colours are display values.
    vrmlUnlit,          ///< `baseColor` as a display value, fogged.
};

/// What the base colour's alpha does.
enum class AlphaMode { opaque, mask, blend };

/// A surface. Colours are linear RGB except under VRML shading. A feature at its default costs nothing.
struct Material {
    glm::vec4 baseColor{0.8f, 0.8f, 0.8f, 1.0f};  ///< With alpha.
    float metallic = 0.0f;                        ///< 0 to 1.
    float roughness = 0.6f;                       ///< Perceptual, 0 to 1.
    glm::vec3 emissive{0.0f};                     ///< 1 is white in the picture, at automatic exposure.
    float emissiveStrength = 1.0f;                ///< Multiplies `emissive`.
    Shading shading = Shading::metallicRoughness; ///< The equation.
    AlphaMode alphaMode = AlphaMode::opaque;      ///< Masked materials cast their cut-out.
    float alphaCutoff = 0.5f;                     ///< Under `AlphaMode::mask`, lower alpha is a hole.
    bool doubleSided = false;                     ///< Both sides always cast; this shows the back too.
    float normalScale = 1.0f;                     ///< Of the normal texture's X and Y.
    float occlusionStrength = 1.0f;               ///< 0 to 1.

    float ior = 1.5f;                  ///< Index of refraction.
    float specular = 1.0f;             ///< Strength of the dielectric reflection, 0 to 1.
    glm::vec3 specularColor{1.0f};     ///< Its tint; or the specular colour of the other equations.
    float clearcoat = 0.0f;            ///< 0 to 1.
    float clearcoatRoughness = 0.0f;   ///< 0 to 1.
    float clearcoatNormalScale = 1.0f; ///< Of the clearcoat normal texture.
    glm::vec3 sheenColor{0.0f};        ///< Black is no sheen.
    float sheenRoughness = 0.0f;       ///< 0 to 1.
    float transmission = 0.0f;         ///< 0 to 1.
    float thickness = 0.0f;            ///< In the mesh's units. 0 is thin-walled.
    glm::vec3 attenuationColor{1.0f};  ///< What white becomes after `attenuationDistance`.
    float attenuationDistance = std::numeric_limits<float>::infinity(); ///< Metres.

    float ambientIntensity = 0.2f; ///< VRML only, 0 to 1.
    float shininess = 0.2f;        ///< VRML only, 0 to 1.

    std::map<TextureSlot, Texture> textures{}; ///< Only the slots in use.
    std::string name{};                        ///< From the file; need not be unique.
    bool operator==(const Material&) const = default;
};

} // namespace gnomon
