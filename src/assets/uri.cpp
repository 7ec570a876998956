#include "assets/uri.hpp"

#include "core/text.hpp"

#include <array>
#include <charconv>
#include <cstdint>
#include <gnomon/error.hpp>

namespace gnomon {
namespace {

constexpr std::uint8_t kBase64Skipped = 64;
constexpr std::uint8_t kBase64Invalid = 65;

constexpr auto kBase64Digits = [] {
    constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> digits{};
    digits.fill(kBase64Invalid);
    for (std::size_t i = 0; i < kAlphabet.size(); ++i) digits.at(std::size_t(kAlphabet[i])) = std::uint8_t(i);
    for (const char skipped : std::string_view("= \t\r\n")) digits.at(std::size_t(skipped)) = kBase64Skipped;
    return digits;
}();

std::string base64Decoded(std::string_view text) {
    std::string bytes(text.size() * 3 / 4, '\0');
    char* out = bytes.data();
    std::uint32_t pending = 0;
    unsigned pendingBits = 0;
    for (const char letter : text) {
        const std::uint8_t digit = kBase64Digits[static_cast<unsigned char>(letter)];
        if (digit == kBase64Invalid) throw FileError("the data: URI is not valid base64");
        if (digit == kBase64Skipped) continue;
        pending = (pending << 6U) | digit;
        pendingBits += 6;
        if (pendingBits >= 8) {
            pendingBits -= 8;
            *out++ = char(pending >> pendingBits);
        }
    }
    bytes.resize(std::size_t(out - bytes.data()));
    return bytes;
}

} // namespace

std::string uriScheme(std::string_view uri) {
    const std::size_t end = uri.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-.");
    return end != std::string_view::npos && uri[end] == ':' ? lowerCase(uri.substr(0, end)) : std::string();
}

std::string percentDecoded(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* at = &text[i];
        std::uint8_t byte = 0;
        const bool escape =
            *at == '%' && i + 2 < text.size() && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
        result += escape ? char(byte) : *at;
        if (escape) i += 2;
    }
    return result;
}

bool isDataUri(std::string_view uri) {
    return uriScheme(uri) == "data";
}

std::string dataUriContent(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) throw FileError("the data: URI has no comma before its content");
    const std::string_view content = uri.substr(comma + 1);
    if (!lowerCase(uri.substr(0, comma)).ends_with(";base64")) return percentDecoded(content);
    return content.find('%') == std::string_view::npos ? base64Decoded(content)
                                                       : base64Decoded(percentDecoded(content));
}

} // namespace gnomon
