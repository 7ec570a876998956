#include "vrml/lexer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <gnomon/error.hpp>
#include <limits>
#include <spdlog/fmt/fmt.h>

namespace gnomon::vrml {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

// Text pasted from a web page has these. The text ends with a zero, so `at[1]` exists.
bool isNoBreakSpace(const char* at) {
    return at[0] == '\xC2' && at[1] == '\xA0';
}

// Exporters put into names much that the standard forbids, so only what must end a word does.
bool endsWord(const char* at) {
    const char c = *at;
    return isBlank(c) || isNoBreakSpace(at) || c == '{' || c == '}' || c == '[' || c == ']' || c == '"' || c == '#';
}

bool endsNumber(const char* at) {
    return endsWord(at) || *at == '-';
}

bool isContinuationByte(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

/// Consumes one character. Returns false if `bytes` do not start with valid UTF-8.
bool takeCodePoint(std::string_view& bytes, char32_t& code) {
    const auto lead = static_cast<unsigned char>(bytes.front());
    const auto ones = std::size_t(std::countl_one(lead));
    const std::size_t length = std::max<std::size_t>(ones, 1);
    if (ones == 1 || length > 4 || length > bytes.size()) return false;
    code = lead & (0x7FU >> ones);
    for (const char byte : bytes.substr(1, length - 1)) {
        if (!isContinuationByte(byte)) return false;
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    bytes.remove_prefix(length);
    constexpr std::array<char32_t, 5> kLowest{0, 0, 0x80, 0x800, 0x10000};
    return code >= kLowest.at(length) && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

} // namespace

std::string describe(const Place& place) {
    const std::string& text = place.source->text;
    std::size_t line = 1;
    std::size_t column = 1;
    for (std::size_t i = 0; i < place.offset; ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            ++line;
            column = 1;
        } else if (!isContinuationByte(text[i])) {
            ++column;
        }
    }
    return fmt::format("{}:{}:{}", place.source->path.string(), line, column);
}

void fail(const Place& place, std::string_view message) {
    throw FileError(fmt::format("{}: {}", describe(place), toUtf8(message)));
}

std::string toUtf8(std::string_view bytes) {
    std::string_view rest = bytes;
    bool valid = true;
    for (char32_t code = 0; valid && !rest.empty();) valid = takeCodePoint(rest, code);
    if (valid) return std::string(bytes);

    std::string utf8;
    for (const char byte : bytes) {
        const unsigned code = static_cast<unsigned char>(byte);
        if (code >= 0x80U) utf8 += char(0xC0U | (code >> 6U));
        utf8 += char(code >= 0x80U ? code & 0xBFU : code);
    }
    return utf8;
}

std::u32string codePoints(std::string_view utf8) {
    std::u32string codes;
    for (char32_t code = 0; !utf8.empty() && takeCodePoint(utf8, code);) codes += code;
    return codes;
}

Lexer::Lexer(const Place& start)
    : source_(start.source), next_(source_->text.data()), end_(next_ + source_->text.size()) {
    moveTo(next_ + start.offset);
}

void Lexer::moveTo(const char* position) {
    while (position != end_) {
        if (*position == '#') {
            position = std::find_if(position, end_, [](char c) { return c == '\n' || c == '\r'; });
        } else if (isBlank(*position)) {
            ++position;
        } else if (isNoBreakSpace(position)) {
            position += 2;
        } else {
            break;
        }
    }
    next_ = position;
}

bool Lexer::atNumber() const {
    const char* first = next_ + (*next_ == '+' || *next_ == '-' ? 1 : 0);
    return isDigit(*first) || *first == '.';
}

std::string_view Lexer::peekWord() const {
    const char* stop = next_;
    while (!endsWord(stop)) ++stop;
    return {next_, stop};
}

bool Lexer::atNode() const {
    const std::string_view first = peekWord();
    Lexer ahead = *this;
    ahead.moveTo(next_ + first.size());
    return first == "DEF" || first == "USE" || (!first.empty() && ahead.peek() == '{');
}

std::optional<std::string_view> Lexer::peekBracketed() const {
    const std::string_view rest(next_, end_);
    const std::size_t closing = rest.starts_with('[') ? rest.find(']') : std::string_view::npos;
    return closing == std::string_view::npos ? std::nullopt : std::optional(rest.substr(1, closing - 1));
}

bool Lexer::accept(char symbol) {
    if (*next_ != symbol) return false;
    moveTo(next_ + 1);
    return true;
}

bool Lexer::accept(std::string_view keyword) {
    if (*next_ != keyword.front() || peekWord() != keyword) return false;
    moveTo(next_ + keyword.size());
    return true;
}

void Lexer::expect(char symbol) {
    if (!accept(symbol)) expected(fmt::format("'{}'", symbol));
}

std::string_view Lexer::word(std::string_view what) {
    const std::string_view found = peekWord();
    if (found.empty()) expected(what);
    if (found.size() > kLongestName) expected(fmt::format("a word of at most {} bytes", kLongestName));
    moveTo(next_ + found.size());
    return found;
}

std::string Lexer::string() {
    if (*next_ != '"') expected("a string in double quotes");
    std::string bytes;
    const char* at = next_ + 1;
    for (; at != end_ && *at != '"'; ++at) {
        // Any other backslash is part of a Windows path.
        if (*at == '\\' && (at[1] == '"' || at[1] == '\\')) ++at;
        bytes += *at;
    }
    if (at == end_) fail(place(), "expected '\"' to close this string, found the end of the file");
    moveTo(at + 1);
    return toUtf8(bytes);
}

const char* Lexer::numberStart() const {
    if (!atNumber()) expected("a number");
    return next_ + (*next_ == '+' ? 1 : 0);
}

float Lexer::real() {
    float value = 0.0f;
    const auto [stop, error] = std::from_chars(numberStart(), end_, value);
    // The wider type tells a harmless underflow from an error.
    if (error != std::errc() || !endsNumber(stop)) return float(preciseReal());
    moveTo(stop);
    return value;
}

double Lexer::preciseReal() {
    double value = 0.0;
    const auto [stop, error] = std::from_chars(numberStart(), end_, value);
    if (error == std::errc::invalid_argument || !endsNumber(stop)) expected("a number");
    if (error != std::errc() || std::abs(value) > std::numeric_limits<float>::max()) {
        expected("a number that fits in single precision");
    }
    moveTo(stop);
    return value;
}

std::int32_t Lexer::integer() {
    return std::int32_t(integerUpTo(std::numeric_limits<std::int32_t>::max()));
}

std::uint32_t Lexer::pixel() {
    return std::uint32_t(integerUpTo(std::numeric_limits<std::uint32_t>::max()));
}

std::int64_t Lexer::integerUpTo(std::int64_t highest) {
    const char* start = numberStart();
    const bool hexadecimal = start[0] == '0' && (start[1] == 'x' || start[1] == 'X');
    std::int64_t value = 0;
    auto [stop, error] =
        hexadecimal ? std::from_chars(start + 2, end_, value, 16) : std::from_chars(start, end_, value);
    // Exporters with one number format write "3.0".
    if (*stop == '.') stop = std::find_if(stop + 1, end_, [](char c) { return c != '0'; });
    const bool fits = value >= std::numeric_limits<std::int32_t>::min() && value <= highest;
    if (error != std::errc() || !endsNumber(stop) || !fits) expected("a 32-bit integer");
    moveTo(stop);
    return value;
}

void Lexer::expected(std::string_view what) const {
    constexpr std::size_t kLongestQuote = 40;
    if (atEnd()) fail(place(), fmt::format("expected {}, found the end of the file", what));
    const std::string_view found(next_, std::clamp<std::size_t>(peekWord().size(), 1, kLongestQuote));
    fail(place(), fmt::format("expected {}, found '{}'", what, found));
}

} // namespace gnomon::vrml
