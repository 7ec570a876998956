#pragma once
#include <cstddef>
#include <gnomon/animation.hpp>
#include <optional>
#include <string_view>

namespace gnomon::gltf {

/// The list that holds what a channel drives.
enum class Owner { node, light, camera, material };

/// Which part of a texture's transform a channel drives.
enum class UvPart { offset, rotation, scale };

/// What a channel drives, in the document's terms.
struct Pointer {
    Owner owner = Owner::node;
    int index = 0; ///< Into the owner's list. Not checked.
    Property property = Property::translation;
    std::size_t width = 1; ///< Components in each of the output's elements.
    TextureSlot texture = TextureSlot::baseColor;
    UvPart part = UvPart::offset;
};

/// Reads a KHR_animation_pointer, such as "/nodes/3/rotation". Gives nothing for what cannot be animated.
std::optional<Pointer> parsePointer(std::string_view text);

} // namespace gnomon::gltf
