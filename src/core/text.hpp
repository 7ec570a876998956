#pragma once
#include <charconv>
#include <gnomon/log.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace gnomon {

/// `text` without the white space at its ends.
std::string_view trimmed(std::string_view text);

/// `text` with its ASCII letters in lower case, whatever the locale.
std::string lowerCase(std::string_view text);

/// Reads 1, on, true or yes, and 0, off, false or no, in any case.
std::optional<bool> parseBoolean(std::string_view text);

/// The number that the whole of `text` spells, whatever the locale.
template <class Number> std::optional<Number> parseNumber(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number value{};
    const char* const end = std::to_address(text.end());
    const auto result = std::from_chars(std::to_address(text.begin()), end, value);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return value;
}

} // namespace gnomon
