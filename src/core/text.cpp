#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <spdlog/fmt/fmt.h>

namespace gnomon {
namespace {

/// The length of the UTF-8 character that starts `text`, or 0 if it is malformed or a control.
std::size_t printableLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) return 0;
    char32_t code = lead & (0x7FU >> length);
    for (const char letter : text.substr(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte & 0xC0U) != 0x80) return 0;
        code = (code << 6U) | (byte & 0x3FU);
    }
    constexpr std::array<char32_t, 5> kLowest{0, 0, 0xA0, 0x800, 0x10000}; // 0x80 to 0x9F are the C1 controls.
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    return code >= kLowest.at(length) && code <= 0x10FFFF && !surrogate ? length : 0;
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printableLength(text);
        if (length == 0) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
        result += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    const std::size_t first = text.find_first_not_of(kSpace);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

std::optional<bool> parseBoolean(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (word == "1" || word == "on" || word == "true" || word == "yes") return true;
    if (word == "0" || word == "off" || word == "false" || word == "no") return false;
    return std::nullopt;
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

} // namespace gnomon
