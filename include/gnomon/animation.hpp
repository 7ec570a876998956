#pragma once
#include <gnomon/ids.hpp>
#include <gnomon/material.hpp>
#include <string>
#include <vector>

namespace gnomon {

/// What a channel drives. Comments give the numbers in each key.
enum class Property {
    translation,  ///< 3
    rotation,     ///< 4: x, y, z, w
    scale,        ///< 3
    morphWeights, ///< One for each morph target
    visible,      ///< 1; 0 hides

    lightColor, ///< 3; the other light and camera properties have 1
    lightIntensity,
    lightRange,
    lightInnerCone,
    lightOuterCone,
    lightAmbientIntensity,
    cameraYfov,
    cameraHalfHeight,
    cameraAspect,
    cameraNear,
    cameraFar,

    baseColor, ///< 4, or 3 to leave alpha alone. From here on the target is a material.
    alpha,     ///< 1, as are all that follow but the colours, which have 3
    metallic,
    roughness,
    emissive,
    emissiveStrength,
    alphaCutoff,
    normalScale,
    occlusionStrength,
    ior,
    specular,
    specularColor,
    clearcoat,
    clearcoatRoughness,
    sheenColor,
    sheenRoughness,
    transmission,
    thickness,
    attenuationColor,
    attenuationDistance,
    ambientIntensity,
    shininess,
    textureTransform, ///< 6: the first two rows of each column of `Texture::transform`
};

/// How values run between keys, as in glTF. A cubic key is in-tangent, value, out-tangent.
enum class Interpolation { step, linear, cubic };

/// One property's keys.
struct Channel {
    NodeId node{};                                       ///< The target of a node, light or camera property.
    MaterialId material{};                               ///< The target of a material property.
    Property property = Property::translation;           ///< What changes.
    Interpolation interpolation = Interpolation::linear; ///< How.
    std::vector<float> times{};                          ///< Seconds, never decreasing.
    std::vector<float> values{};                         ///< The same count for each key.
    TextureSlot texture = TextureSlot::baseColor;        ///< For `Property::textureTransform`.
};

/// Channels that play together. One whose target has been removed is skipped.
struct Animation {
    std::string name{};              ///< From the file.
    std::vector<Channel> channels{}; ///< Later ones win.
    double duration = 0.0;           ///< Seconds. 0 takes the last key's time.
    double start = 0.0;              ///< The scene time, in seconds, of the channels' time 0.
    bool loop = true;                ///< Else it holds its last value.
    bool playing = true;             ///< False leaves its targets alone.
};

} // namespace gnomon
