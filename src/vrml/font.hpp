#pragma once
#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <memory>
#include <unordered_map>
#include <vector>

struct stbtt_fontinfo; // NOLINT(readability-identifier-naming): stb names it.

namespace gnomon::vrml {

/// A character as counter-clockwise triangles, with its origin on the baseline.
struct Glyph {
    std::vector<glm::vec2> points;
    std::vector<std::uint32_t> indices;
    float advance = 0.0f;
    bool missing = false; ///< The font lacks it, and this is its stand-in.
};

/// A TrueType font of the system's, scaled to an em of 1.
class Font {
public:
    /// Throws `FileError`.
    explicit Font(const std::filesystem::path& path);
    ~Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;

    /// The share of a line that is above its baseline.
    [[nodiscard]] float ascent() const { return ascent_; }
    const Glyph& glyph(char32_t character);

private:
    std::vector<unsigned char> bytes_;
    std::unique_ptr<stbtt_fontinfo> info_;
    float scale_ = 0.0f;
    float ascent_ = 0.0f;
    std::unordered_map<char32_t, Glyph> glyphs_;
};

} // namespace gnomon::vrml
