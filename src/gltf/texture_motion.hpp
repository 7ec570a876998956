#pragma once
#include "gltf/materials.hpp"

#include <gnomon/animation.hpp>

namespace gnomon::gltf {

/// The curves that one animation has for one texture's transform. Those with no keys are not animated.
struct TextureMotion {
    UvTransform rest{};
    Channel offset{};
    Channel rotation{};
    Channel scale{};
};

/// A bound on the bytes that `bake` returns for each key of its curves.
constexpr std::size_t kBakedBytesPerKey = 2048;

/// The one channel of matrices that the scene plays, with no target yet.
Channel bake(const TextureMotion& motion);

} // namespace gnomon::gltf
