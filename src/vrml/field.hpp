#pragma once
#include "vrml/lexer.hpp"

#include <cstdint>
#include <glm/vec4.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace gnomon::vrml {

struct Node;
using Nodes = std::vector<const Node*>;

/// How a field type is written. `word` is VRML 1.0's strings, enumerations and bit masks, which need no quotes.
enum class Syntax { boolean, integer, real, string, word, image, node };

/// A field type, such as MFVec3f. Types that are written alike are equal.
struct FieldType {
    Syntax syntax = Syntax::real;
    int width = 1;     ///< Numbers in one value.
    bool many = false; ///< An MF type.
    bool operator==(const FieldType&) const = default;
};

/// The type of that name, if there is one.
std::optional<FieldType> fieldType(std::string_view name);

/// A field's content: up to four numbers or a boolean, or a list. Lists of vectors are flat.
struct Value {
    std::variant<glm::dvec4, std::vector<float>, std::vector<std::int32_t>, std::vector<std::string>, Nodes> data{};
    Place place{};
};

/// Reads a value of any type but SFNode and MFNode.
Value readValue(Lexer& lexer, const FieldType& type);

/// Where the integer at `position` in a list was written.
Place placeOfElement(const Value& list, std::size_t position);

} // namespace gnomon::vrml
