#pragma once
#include "assets/load_context.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace gnomon::gltf {

/// A document that tinygltf can be trusted with.
struct CheckedJson {
    /// Only what the schema describes, with an index into `uris` for each URI. A long document is cut, between
    /// the entries of its lists, into pieces that are each a JSON object.
    std::vector<std::string> pieces;
    std::vector<std::string> uris; ///< Kept apart, so that embedded data is parsed once.
};

/// Checks types, ranges and indices against `schema()` in one pass, without building a tree.
/// Throws `Malformed` with the JSON path of the first fault, or `LimitError`.
CheckedJson checkJson(std::string_view json, LoadContext& context);

} // namespace gnomon::gltf
