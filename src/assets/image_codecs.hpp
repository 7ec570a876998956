#pragma once
#include "assets/image_decode.hpp"

#include <cstdint>
#include <glm/vec2.hpp>
#include <string_view>

namespace gnomon {

/// One image file format. Its functions throw `FileError`, and may run on any thread.
struct ImageCodec {
    std::string_view signature;      ///< What its files begin with.
    std::uint64_t mostPixelsPerByte; ///< A header that claims more belongs to a file that was cut short.
    glm::ivec2 (*size)(std::string_view file);
    DecodedImage (*decode)(std::string_view file, glm::ivec2 size);
};

/// The format of `file`. Throws `FileError` if it is none that we read.
const ImageCodec& codecOf(std::string_view file);

/// The size of a Radiance picture. Throws `FileError`.
glm::ivec2 radianceSize(std::string_view file);
/// Its pixels. Throws `FileError`.
HdrImage decodeRadiance(std::string_view file);

} // namespace gnomon
