#include "gl/shader_source.hpp"

#include <algorithm>
#include <gnomon/error.hpp>
#include <iterator>
#include <spdlog/fmt/fmt.h>

namespace gnomon::gl {

Defines& Defines::set(std::string_view name, int value) {
    fmt::format_to(std::back_inserter(text_), "#define {} {}\n", name, value);
    return *this;
}

Defines& Defines::add(const Defines& other) {
    text_ += other.text_;
    return *this;
}

std::string expandIncludes(std::string_view path) {
    const auto files = shaderFiles();
    const auto file = std::ranges::find(files, path, &ShaderFile::path);
    if (file == files.end()) throw Error(fmt::format("there is no shader file {}", path));
    const auto number = file - files.begin();

    // Each file gets an include guard, which unlike skipping repeats also works under #if.
    std::string source = fmt::format("#ifndef INCLUDED_{0}\n#define INCLUDED_{0}\n#line 1 {0}\n", number);
    constexpr std::string_view kInclude = "#include \"";
    std::string_view rest = file->text;
    for (int lineNumber = 1; !rest.empty(); ++lineNumber) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        if (line.starts_with(kInclude)) {
            source += expandIncludes(line.substr(kInclude.size(), line.rfind('"') - kInclude.size()));
            source += fmt::format("#line {} {}", lineNumber + 1, number);
        } else if (line != "#pragma once") {
            source += line;
        }
        source += '\n';
    }
    return source + "#endif\n";
}

} // namespace gnomon::gl
