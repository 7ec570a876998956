#include "vrml/typesetter.hpp"

#include "vrml/face_set.hpp"
#include "vrml/node_types.hpp"

#include <algorithm>
#include <gnomon/error.hpp>

namespace gnomon::vrml {
namespace {

std::string fontFileName(const Node& style) {
    std::string name = "DejaVuSerif";
    for (const std::string& family : style.strings("family")) {
        if (family == "SANS") name = "DejaVuSans";
        if (family == "TYPEWRITER") name = "DejaVuSansMono";
        if (family == "SANS" || family == "TYPEWRITER" || family == "SERIF") break;
    }
    return name + (style.string("style").find("BOLD") != std::string_view::npos ? "-Bold.ttf" : ".ttf");
}

/// The share of a block of text that lies before the origin. VRML 1.0's words linger in VRML97 files.
float shareBefore(std::string_view justify) {
    if (justify == "MIDDLE" || justify == "CENTER") return 0.5f;
    return justify == "END" || justify == "RIGHT" ? 1.0f : 0.0f;
}

/// One string. Lengths are in units of the font's size.
struct TextLine {
    std::vector<const Glyph*> glyphs;
    float natural = 0.0f;
    float length = 0.0f;
};

/// Each character has a cell, 1 high. Cells follow each other along the major axis, and lines along the minor.
class Layout {
public:
    Layout(const Node& text, const Node& style, Font& font)
        : size_(float(style.number("size"))), spacing_(float(style.number("spacing"))), ascent_(font.ascent()),
          slant_(style.string("style").find("ITALIC") != std::string_view::npos ? 0.2f : 0.0f),
          major_(style.flag("horizontal") ? 0 : 1),
          direction_(style.flag("leftToRight") ? 1.0f : -1.0f, style.flag("topToBottom") ? -1.0f : 1.0f),
          majorJustify_(style.string("justify")) {
        if (style.strings("justify").size() > 1) minorJustify_ = style.strings("justify")[1];
        for (const std::string& string : text.strings("string")) addLine(string, font);
        fitLengths(text);
    }

    [[nodiscard]] bool lacksGlyphs() const {
        return std::ranges::any_of(
            lines_, [](const TextLine& line) { return std::ranges::any_of(line.glyphs, &Glyph::missing); });
    }

    [[nodiscard]] MeshData mesh() const {
        MeshData mesh;
        mesh.uvSets.resize(1);
        for (std::size_t i = 0; i < lines_.size(); ++i) addGlyphs(mesh, lines_[i], lineMiddle(i));
        return mesh;
    }

private:
    [[nodiscard]] float step(const Glyph& glyph) const { return major_ == 0 ? glyph.advance : 1.0f; }

    void addLine(const std::string& string, Font& font) {
        TextLine& line = lines_.emplace_back();
        for (const char32_t character : codePoints(string)) {
            line.glyphs.push_back(&font.glyph(std::max(character, U' ')));
            line.natural += step(*line.glyphs.back());
        }
    }

    void fitLengths(const Node& text) {
        const std::span<const float> lengths = text.floats("length");
        float longest = 0.0f;
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            lines_[i].length = i < lengths.size() && lengths[i] > 0.0f ? lengths[i] / size_ : lines_[i].natural;
            longest = std::max(longest, lines_[i].length);
        }
        const float allowed = float(text.number("maxExtent")) / size_;
        if (allowed <= 0.0f || longest <= allowed) return;
        for (TextLine& line : lines_) line.length *= allowed / longest;
    }

    /// Where the middle of a line's cells is on the minor axis.
    [[nodiscard]] float lineMiddle(std::size_t line) const {
        const float direction = direction_[1 - major_];
        const float offset = spacing_ * float(line);
        const bool onBaseline = major_ == 0 && (minorJustify_.empty() || minorJustify_ == "FIRST");
        if (onBaseline) return direction * offset + ascent_ - 0.5f;
        const float block = spacing_ * float(lines_.size() - 1) + 1.0f;
        return direction * (offset + 0.5f - shareBefore(minorJustify_) * block);
    }

    void addGlyphs(MeshData& mesh, const TextLine& line, float across) const {
        glm::vec2 stretch(1.0f);
        if (line.natural > 0.0f) stretch[major_] = line.length / line.natural;
        float pen = -shareBefore(majorJustify_) * line.natural;
        for (const Glyph* glyph : line.glyphs) {
            glm::vec2 middle(across);
            middle[major_] = direction_[major_] * (pen + 0.5f * step(*glyph));
            pen += step(*glyph);
            const glm::vec2 origin = middle - glm::vec2(0.5f * glyph->advance, ascent_ - 0.5f);
            for (const std::uint32_t index : glyph->indices)
                mesh.indices.push_back(index + std::uint32_t(mesh.positions.size()));
            for (const glm::vec2& point : glyph->points) {
                const glm::vec2 placed = stretch * (origin + point + glm::vec2(slant_ * point.y, 0.0f));
                mesh.positions.emplace_back(size_ * placed, 0.0f);
                mesh.uvSets[0].push_back(uvFromSt(placed));
            }
        }
    }

    float size_;
    float spacing_;
    float ascent_;
    float slant_;
    int major_;
    glm::vec2 direction_;
    std::string_view majorJustify_;
    std::string_view minorJustify_;
    std::vector<TextLine> lines_;
};

} // namespace

Font* Typesetter::font(const Node& style, const Place& place) {
    const auto [entry, isNew] = fonts_.try_emplace(fontFileName(style));
    try {
        if (isNew) entry->second = std::make_unique<Font>(std::filesystem::path(GNOMON_FONT_DIR) / entry->first);
    } catch (const FileError& error) {
        document_.warn(place, std::string(error.what()) + "; Text is skipped. Install the DejaVu fonts");
    }
    return entry->second.get();
}

MeshData Typesetter::mesh(const Node& text) {
    const Node* given = text.child("fontStyle", "FontStyle");
    const Node& style = given != nullptr ? *given : defaultNode("FontStyle");
    Font* face = font(style, text.place);
    if (face == nullptr || float(style.number("size")) <= 0.0f) return {};
    const Layout layout(text, style, *face);
    if (layout.lacksGlyphs()) document_.warn(text.place, "the font lacks some characters, which are drawn as boxes");
    return layout.mesh();
}

} // namespace gnomon::vrml
