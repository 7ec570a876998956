#include "vrml/dialect.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace gnomon::vrml {

std::optional<Dialect> dialectOf(std::string_view text) {
    const auto skipBlanks = [&] { text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size())); };
    skipBlanks();
    if (!text.starts_with('#')) return std::nullopt;
    text.remove_prefix(1);
    skipBlanks();
    const std::string start = lowerCase(text.substr(0, 4));
    if (start.starts_with("x3d")) return Dialect::vrml97;
    if (start != "vrml") return std::nullopt;
    text.remove_prefix(start.size());
    skipBlanks();
    return lowerCase(text.substr(0, 2)) == "v1" ? Dialect::vrml1 : Dialect::vrml97;
}

} // namespace gnomon::vrml
