#include "vrml/font.hpp"

#include "vrml/tessellator.hpp"

#include <fstream>
#include <glm/common.hpp>
#include <gnomon/error.hpp>
#include <stb_truetype.h>

namespace gnomon::vrml {
namespace {

std::vector<Contour> outlineOf(const stbtt_fontinfo& font, int glyph) {
    constexpr int kStepsPerCurve = 4;
    stbtt_vertex* commands = nullptr;
    const int count = stbtt_GetGlyphShape(&font, glyph, &commands);
    const auto release = [&](stbtt_vertex* shape) { stbtt_FreeShape(&font, shape); };
    const std::unique_ptr<stbtt_vertex, decltype(release)> owner(commands, release);

    std::vector<Contour> contours;
    for (const stbtt_vertex& command : std::span(commands, std::size_t(count))) {
        const glm::dvec3 end(command.x, command.y, 0.0);
        if (command.type == STBTT_vmove) contours.emplace_back();
        if (command.type == STBTT_vcurve) {
            const glm::dvec3 start = contours.back().back();
            const glm::dvec3 control(command.cx, command.cy, 0.0);
            for (int step = 1; step < kStepsPerCurve; ++step) {
                const double t = double(step) / kStepsPerCurve;
                contours.back().push_back(glm::mix(glm::mix(start, control, t), glm::mix(control, end, t), t));
            }
        }
        contours.back().push_back(end);
    }
    // Each ends where it began.
    for (Contour& contour : contours) contour.pop_back();
    return contours;
}

} // namespace

// The system's font is not a file of the scene's, so the asset root and the limits do not apply.
Font::Font(const std::filesystem::path& path) : info_(std::make_unique<stbtt_fontinfo>()) {
    std::ifstream file(path, std::ios::binary);
    bytes_.assign(std::istreambuf_iterator<char>(file), {});
    if (bytes_.empty() || stbtt_InitFont(info_.get(), bytes_.data(), 0) == 0) {
        throw FileError("cannot read the font " + path.string());
    }
    int ascent = 0;
    int descent = 0;
    stbtt_GetFontVMetrics(info_.get(), &ascent, &descent, nullptr);
    scale_ = stbtt_ScaleForMappingEmToPixels(info_.get(), 1.0f);
    ascent_ = float(ascent) / float(ascent - descent);
}

Font::~Font() = default;

const Glyph& Font::glyph(char32_t character) {
    const auto [entry, isNew] = glyphs_.try_emplace(character);
    Glyph& glyph = entry->second;
    if (!isNew) return glyph;

    const int index = stbtt_FindGlyphIndex(info_.get(), int(character));
    int advance = 0;
    stbtt_GetGlyphHMetrics(info_.get(), index, &advance, nullptr);
    glyph.advance = scale_ * float(advance);
    glyph.missing = index == 0;

    const std::vector<Contour> contours = outlineOf(*info_, index);
    Tessellation triangles = tessellate(contours, {0.0, 0.0, 1.0}, FillRule::nonZero);
    for (const Contour& contour : contours) {
        for (const glm::dvec3& point : contour) glyph.points.push_back(scale_ * glm::vec2(point));
    }
    for (const Crossing& crossing : triangles.crossings) {
        glyph.points.push_back(crossing.mix([&](std::uint32_t point) { return glyph.points[point]; }));
    }
    glyph.indices = std::move(triangles.indices);
    return glyph;
}

} // namespace gnomon::vrml
