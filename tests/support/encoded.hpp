#pragma once
#include <gnomon/image.hpp>
#include <stb_image_write.h>
#include <string>
#include <string_view>
#include <vector>
#include <zlib.h>

// Makes the bytes of input files.
namespace gnomon::test {

/// The bytes of `values` as they lie in memory.
template <class Value> std::string bytesOf(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// For stb_image_write: appends to the `std::string` at `file`.
inline void appendTo(void* file, void* bytes, int size) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), std::size_t(size));
}

/// A PNG file of `image`.
inline std::string pngOf(const Image& image) {
    std::string file;
    stbi_write_png_to_func(appendTo, &file, image.width, image.height, 4, image.pixels.data(), 0);
    return file;
}

/// A gzip file of `bytes`.
inline std::string gzipOf(std::string bytes) {
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    std::string file(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = uInt(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(file.data());
    stream.avail_out = uInt(file.size());
    deflate(&stream, Z_FINISH);
    file.resize(stream.total_out);
    deflateEnd(&stream);
    return file;
}

} // namespace gnomon::test
