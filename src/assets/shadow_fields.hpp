#pragma once
#include <gnomon/light.hpp>
#include <gnomon/scene.hpp>
#include <span>
#include <string>
#include <string_view>
#include <variant>

namespace gnomon {

/// A value from a file: a number, which a boolean also is, or words. Join a list of words with spaces.
using FieldValue = std::variant<double, std::string>;

/// What a field holds, for formats that declare it.
enum class FieldKind { boolean, integer, real, word, words };

/// A field that glTF extras and VRML nodes may carry, and what it sets in a `Target`.
template <class Target> struct ShadowField {
    std::string_view name;
    FieldKind kind;
    std::string_view expected;                            ///< The values that fit, for messages.
    bool (*set)(Target& target, const FieldValue& value); ///< False, changing nothing, if `value` does not fit.
};

/// The fields of a light. Where two set the same thing, the later one should win.
std::span<const ShadowField<ShadowOptions>> lightShadowFields();

/// The fields of a node with shapes.
std::span<const ShadowField<NodeFlags>> nodeShadowFields();

} // namespace gnomon
