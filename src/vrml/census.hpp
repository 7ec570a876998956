#pragma once
#include "vrml/timeline.hpp"

namespace gnomon::vrml {

/// Spends the nodes, lights and vertices that a world will expand to, before any of them is built. An animation
/// key counts as a vertex. Stops with `LimitError` as soon as a limit is passed. Returns the number of nodes.
std::uint64_t takeCensus(const Nodes& roots, const Timeline& timeline, Document& document);

} // namespace gnomon::vrml
