#pragma once
#include "assets/load_context.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gnomon::gltf {

/// What a JSON value must be.
enum class Kind {
    object,
    list,
    index,   ///< Into the list that `Rule::target` names.
    integer, ///< 0 to 2^32 - 1.
    number,  ///< Within the range of a float.
    boolean,
    text,
    uri,     ///< Text that may be megabytes long.
    anything ///< A scalar, or what the rule's children describe. Anything else is passed over.
};

/// What may stand at one place in a document.
struct Rule {
    std::string key{}; ///< A member's name; "*" is any member, and "#" each entry of a list.
    Kind kind = Kind::object;
    bool required = false;
    bool aside = false;           ///< tinygltf would misread it, so it travels in its owner's `extras`.
    std::string_view fallback{};  ///< The JSON that stands in for it when it is missing.
    std::string_view choices{};   ///< The values allowed, parted by ", ". Empty allows all.
    std::size_t length = 0;       ///< Of a list whose length is fixed.
    std::optional<Limit> limit{}; ///< Bounds how often it may occur in a document.
    std::size_t weight = 1;       ///< How much of that limit each occurrence takes.
    std::size_t target = 0;       ///< Of an index: the rule of the entries that it counts.
    std::vector<std::size_t> children{};
};

/// The parts of glTF 2.0 and of its extensions that we read, as a tree of rules. The first is the root.
const std::vector<Rule>& schema();

} // namespace gnomon::gltf
