#pragma once
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gnomon::vrml {

/// One file's text. Names in the nodes parsed from it point into `text`.
struct Source {
    std::filesystem::path path;
    std::string text;
};

/// A byte of a `Source`. Lines and columns are counted only when a message needs them.
struct Place {
    const Source* source = nullptr;
    std::size_t offset = 0;
};

/// In bytes. Every USE copies a name, so a long one would multiply.
constexpr std::size_t kLongestName = 1024;

/// What parts tokens.
constexpr bool isBlank(char c) {
    return static_cast<unsigned char>(c) <= ' ' || c == ',';
}

/// "file:line:column", both from 1.
std::string describe(const Place& place);

/// Throws `FileError`.
[[noreturn]] void fail(const Place& place, std::string_view message);

/// `bytes` as they are if they are valid UTF-8, else read as Latin-1.
std::string toUtf8(std::string_view bytes);

/// The characters of valid UTF-8.
std::u32string codePoints(std::string_view utf8);

/// Reads the tokens that VRML97 and VRML 1.0 share. The caller says which kind it expects, so that numbers go
/// straight from the text into their arrays. Blanks, commas and comments are always already skipped.
class Lexer {
public:
    explicit Lexer(const Place& start);

    [[nodiscard]] Place place() const { return {source_, std::size_t(next_ - source_->text.data())}; }
    [[nodiscard]] bool atEnd() const { return next_ == end_; }
    /// The next character; 0 at the end.
    [[nodiscard]] char peek() const { return *next_; }
    [[nodiscard]] bool atNumber() const;
    /// The next word, or nothing if there is none.
    [[nodiscard]] std::string_view peekWord() const;
    /// True at `Type {`, DEF or USE.
    [[nodiscard]] bool atNode() const;

    /// What lies between a '[' that is next and the first ']', if there are both.
    [[nodiscard]] std::optional<std::string_view> peekBracketed() const;
    /// Moves past what `peekBracketed` gave, and its ']'.
    void skipBracketed(std::string_view inside) { moveTo(inside.data() + inside.size() + 1); }

    /// Consumes the next token if it is this one.
    bool accept(char symbol);
    bool accept(std::string_view keyword);

    /// These consume one token, or throw a `FileError` that says what was expected.
    void expect(char symbol);
    std::string_view word(std::string_view what);
    std::string string();
    float real();
    double preciseReal();
    std::int32_t integer();
    std::uint32_t pixel();

    [[noreturn]] void expected(std::string_view what) const;

private:
    void moveTo(const char* position);
    [[nodiscard]] const char* numberStart() const;
    std::int64_t integerUpTo(std::int64_t highest);

    const Source* source_;
    const char* next_;
    const char* end_;
};

} // namespace gnomon::vrml
