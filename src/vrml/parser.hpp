#pragma once
#include "vrml/document.hpp"
#include "vrml/node_types.hpp"

#include <optional>

namespace gnomon::vrml {

/// The share of a load's progress that parsing stands for.
constexpr float kParsingShare = 0.7f;

/// The language that a file's first line names, if it names one.
std::optional<Dialect> dialectOf(std::string_view text);

/// One file as it was written: PROTO instances and Inlines are not yet expanded.
struct ParsedFile {
    Body body;
    std::vector<const NodeType*> prototypes; ///< Those at the top level, in order.
};

/// Throws `FileError` at the first syntax error.
ParsedFile parse(const Source& source, Dialect dialect, Document& document);

} // namespace gnomon::vrml
