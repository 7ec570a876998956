#pragma once
#include "vrml/document.hpp"
#include "vrml/node_types.hpp"

namespace gnomon::vrml {

/// The share of a load's progress that parsing stands for.
constexpr float kParsingShare = 0.7f;

/// One file as it was written: PROTO instances and Inlines are not yet expanded.
struct ParsedFile {
    Body body;
    std::vector<const NodeType*> prototypes; ///< Those at the top level, in order.
};

/// Throws `FileError` at the first syntax error.
ParsedFile parse(const Source& source, Dialect dialect, Document& document);

} // namespace gnomon::vrml
