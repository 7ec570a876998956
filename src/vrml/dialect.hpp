#pragma once
#include <optional>
#include <string_view>

namespace gnomon::vrml {

/// The two languages that share the .wrl ending.
enum class Dialect { vrml97, vrml1 };

/// The language that a file's first line names, if it names one.
std::optional<Dialect> dialectOf(std::string_view text);

} // namespace gnomon::vrml
