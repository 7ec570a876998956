#pragma once
#include <span>
#include <string>
#include <string_view>

namespace gnomon::gl {

struct ShaderFile {
    std::string_view path; ///< Relative to shaders/.
    std::string_view text;
};

/// Every file in shaders/, embedded at build time.
std::span<const ShaderFile> shaderFiles();

/// The macros that choose a shader's variant. Values are numbers, so no text from a scene can reach GLSL.
class Defines {
public:
    Defines& set(std::string_view name, int value = 1);
    /// Defines `name` only if `condition` holds.
    Defines& flag(std::string_view name, bool condition) { return condition ? set(name) : *this; }
    Defines& add(const Defines& other);
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

/// A file with each `#include "path"` line replaced by that file. The preprocessor reports lines with the
/// file's index in `shaderFiles` as their source number.
std::string expandIncludes(std::string_view path);

} // namespace gnomon::gl
