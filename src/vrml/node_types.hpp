#pragma once
#include "vrml/dialect.hpp"
#include "vrml/node.hpp"

namespace gnomon::vrml {

/// The built-in type of that name, or null.
const NodeType* builtInType(Dialect dialect, std::string_view name);

/// The type of every node that is read past.
const NodeType& skippedType();

/// A built-in node with every field at its default.
const Node& defaultNode(std::string_view typeName, Dialect dialect = Dialect::vrml97);

} // namespace gnomon::vrml
