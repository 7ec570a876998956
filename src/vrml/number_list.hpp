#pragma once
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace gnomon::vrml {

/// The numbers in `text`, if it is nothing but ordinary decimal numbers between blanks and commas. Such lists are
/// nearly all of a large export, so they are counted first and then parsed in place, in parallel. Anything else,
/// faults included, is left to the `Lexer`. `Number` is float or std::int32_t.
template <class Number> std::optional<std::vector<Number>> parsePlainList(std::string_view text);

} // namespace gnomon::vrml
