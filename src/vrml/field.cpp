#include "vrml/field.hpp"

#include "vrml/number_list.hpp"

#include <algorithm>
#include <array>

namespace gnomon::vrml {
namespace {

struct NamedType {
    std::string_view name;
    Syntax syntax;
    int width = 1;
};

constexpr std::array<NamedType, 19> kFieldTypes{{
    {"Bool", Syntax::boolean},     {"Color", Syntax::real, 3},     {"ColorRGBA", Syntax::real, 4},
    {"Double", Syntax::real},      {"Float", Syntax::real},        {"Image", Syntax::image},
    {"Int32", Syntax::integer},    {"Matrix4f", Syntax::real, 16}, {"Node", Syntax::node},
    {"Rotation", Syntax::real, 4}, {"String", Syntax::string},     {"Time", Syntax::real},
    {"Vec2d", Syntax::real, 2},    {"Vec2f", Syntax::real, 2},     {"Vec3d", Syntax::real, 3},
    {"Vec3f", Syntax::real, 3},    {"Vec4d", Syntax::real, 4},     {"Vec4f", Syntax::real, 4},
    {"Word", Syntax::word},
}};

bool readBoolean(Lexer& lexer) {
    if (lexer.accept("TRUE") || lexer.accept("true") || lexer.accept("1")) return true;
    if (lexer.accept("FALSE") || lexer.accept("false") || lexer.accept("0")) return false;
    lexer.expected("TRUE or FALSE");
}

/// A quoted string, a bare word, or "(A | B)".
std::string readWord(Lexer& lexer) {
    if (lexer.peek() == '"') return lexer.string();
    std::string words(lexer.word("a name"));
    while (words.front() == '(' && words.back() != ')') words += lexer.word("')'");
    return toUtf8(words);
}

/// One value, or for an MF type any number of them in brackets.
template <class Element, class Read> std::vector<Element> readList(Lexer& lexer, const FieldType& type, Read read) {
    std::vector<Element> list;
    const bool bracketed = type.many && lexer.accept('[');
    while (bracketed ? !lexer.accept(']') : list.empty()) {
        for (int i = 0; i < type.width; ++i) list.push_back(read());
    }
    return list;
}

template <class Number> std::vector<Number> readNumbers(Lexer& lexer, const FieldType& type, Number (Lexer::*read)()) {
    if (const std::optional<std::string_view> text = type.many ? lexer.peekBracketed() : std::nullopt) {
        std::optional<std::vector<Number>> numbers = parsePlainList<Number>(*text);
        if (numbers && numbers->size() % std::size_t(type.width) == 0) {
            lexer.skipBracketed(*text);
            return std::move(*numbers);
        }
    }
    return readList<Number>(lexer, type, [&] { return (lexer.*read)(); });
}

/// Width, height, components, and then the pixels.
std::vector<std::int32_t> readImage(Lexer& lexer) {
    const Place start = lexer.place();
    std::vector<std::int32_t> image{lexer.integer(), lexer.integer(), lexer.integer()};
    const std::int64_t pixels = std::int64_t(image[0]) * image[1];
    if (image[0] < 0 || image[1] < 0 || (pixels > 0 && (image[2] < 1 || image[2] > 4))) {
        fail(start, "expected an image's width, height and 1 to 4 components");
    }
    for (std::int64_t i = 0; i < pixels; ++i) image.push_back(std::int32_t(lexer.pixel()));
    return image;
}

decltype(Value::data) readData(Lexer& lexer, const FieldType& type) {
    switch (type.syntax) {
    case Syntax::image: return readImage(lexer);
    case Syntax::string: return readList<std::string>(lexer, type, [&] { return lexer.string(); });
    case Syntax::word: return readList<std::string>(lexer, type, [&] { return readWord(lexer); });
    case Syntax::boolean:
        if (!type.many) return glm::dvec4(readBoolean(lexer) ? 1.0 : 0.0);
        return readList<std::int32_t>(lexer, type, [&] { return readBoolean(lexer) ? 1 : 0; });
    case Syntax::integer:
        if (!type.many) return glm::dvec4(lexer.integer());
        return readNumbers(lexer, type, &Lexer::integer);
    default: break;
    }
    if (type.many || type.width > 4) return readNumbers(lexer, type, &Lexer::real);
    glm::dvec4 numbers(0.0);
    for (int i = 0; i < type.width; ++i) numbers[i] = lexer.preciseReal();
    return numbers;
}

} // namespace

std::optional<FieldType> fieldType(std::string_view name) {
    if (!name.starts_with("SF") && !name.starts_with("MF")) return std::nullopt;
    const auto* found = std::ranges::find(kFieldTypes, name.substr(2), &NamedType::name);
    if (found == kFieldTypes.end()) return std::nullopt;
    return FieldType{found->syntax, found->width, name.front() == 'M'};
}

Value readValue(Lexer& lexer, const FieldType& type) {
    const Place place = lexer.place();
    return {readData(lexer, type), place};
}

Place placeOfElement(const Value& list, std::size_t position) {
    Lexer lexer(list.place);
    lexer.accept('[');
    for (std::size_t i = 0; i < position; ++i) lexer.integer();
    return lexer.place();
}

} // namespace gnomon::vrml
