# Script: writes OUTPUT, a C++ file that holds each of FILES (relative to ROOT) as text.
set(entries "")
foreach(file ${FILES})
    file(READ ${ROOT}/${file} text)
    string(APPEND entries "        ShaderFile{\"${file}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"gl/shader_source.hpp\"

#include <array>

std::span<const gnomon::gl::ShaderFile> gnomon::gl::shaderFiles() {
    static constexpr std::array kFiles{
${entries}    };
    return kFiles;
}
")
