// PNG by way of libdeflate, whose quickest level is faster than zlib's and packs tighter.
#include "imageio/filled.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <gnomon/image_io.hpp>
#include <gnomon/log.hpp>
#include <gnomon/output.hpp>
#include <libdeflate.h>
#include <memory>

namespace gnomon {
namespace {

using namespace std::string_literals;

constexpr int kCompressionLevel = 1;
constexpr std::size_t kMaxChunkBytes = std::size_t{1} << 30U;
constexpr std::size_t kMaxKeyLength = 79;

std::string bigEndian(std::size_t value) {
    return {char(value >> 24U), char(value >> 16U), char(value >> 8U), char(value)};
}

void appendChunk(std::string& png, std::string_view type, std::string_view data) {
    png += bigEndian(data.size());
    const std::size_t checked = png.size();
    png.append(type).append(data);
    png += bigEndian(libdeflate_crc32(0, &png[checked], png.size() - checked));
}

/// Subtracts four bytes at once, with no borrow from one to the next.
std::uint32_t byteDifferences(glm::u8vec4 from, glm::u8vec4 taken) {
    constexpr std::uint32_t kTopBits = 0x80808080U;
    const auto a = std::bit_cast<std::uint32_t>(from);
    const auto b = std::bit_cast<std::uint32_t>(taken);
    return ((a | kTopBits) - (b & ~kTopBits)) ^ ((a ^ ~b) & kTopBits);
}

/// Each row as its difference from the one above: the cheapest filter, and among the best for rendered pictures.
std::vector<std::uint8_t> filteredRows(const Image& image, std::size_t channels) {
    constexpr std::uint8_t kFilterUp = 2;
    const auto width = static_cast<std::size_t>(image.width);
    // Four bytes are stored for each pixel. If it has three, the next overwrites the last, or this spare one takes it.
    std::vector<std::uint8_t> rows((width * channels + 1) * static_cast<std::size_t>(image.height) + 1);
    const std::vector<glm::u8vec4> zeros(width, glm::u8vec4(0));
    const glm::u8vec4* above = zeros.data();
    std::uint8_t* out = rows.data();
    for (int y = 0; y < image.height; ++y) {
        const glm::u8vec4* row = &image.at(0, y);
        *out++ = kFilterUp;
        for (std::size_t x = 0; x < width; ++x, out += channels) {
            const std::uint32_t differences = byteDifferences(row[x], above[x]);
            std::memcpy(out, &differences, sizeof differences);
        }
        above = row;
    }
    rows.pop_back();
    return rows;
}

void appendPixels(std::string& png, const std::vector<std::uint8_t>& rows) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(kCompressionLevel), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
    // Left uninitialised, so that only the pages in use are touched.
    const auto buffer = std::make_unique_for_overwrite<char[]>(bound); // NOLINT(modernize-avoid-c-arrays)
    const std::string_view packed(
        buffer.get(), libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), buffer.get(), bound));
    for (std::size_t start = 0; start < packed.size(); start += kMaxChunkBytes) {
        appendChunk(png, "IDAT", packed.substr(start, kMaxChunkBytes));
    }
}

void appendText(std::string& png, const std::string& key, const std::string& value) {
    const auto isAscii = [](char letter) { return letter >= ' ' && letter <= '~'; };
    if (key.empty() || key.size() > kMaxKeyLength || !std::ranges::all_of(key, isAscii)) {
        throw UsageError("the PNG key \"" + key + "\" is not 1 to 79 printable ASCII characters");
    }
    const std::string text = printable(value);
    // iTXt holds UTF-8. Its zeros say: not compressed, no language, no translated key.
    const bool plain = std::ranges::all_of(text, isAscii);
    appendChunk(png, plain ? "tEXt" : "iTXt", key + std::string(plain ? 1 : 5, '\0') + text);
}

} // namespace

void savePng(const std::filesystem::path& path, const Image& image, const Metadata& metadata) {
    requireFilled(image);
    const bool opaque = std::ranges::all_of(image.pixels, [](glm::u8vec4 pixel) { return pixel.a == 255; });
    const std::string format = opaque ? "\x08\x02\0\0\0"s : "\x08\x06\0\0\0"s; // 8 bits of RGB, or of RGBA.
    std::string png = "\x89PNG\r\n\x1a\n";
    appendChunk(png, "IHDR", bigEndian(std::size_t(image.width)) + bigEndian(std::size_t(image.height)) + format);
    for (const auto& [key, value] : metadata) appendText(png, key, value);
    appendPixels(png, filteredRows(image, opaque ? 3 : 4));
    appendChunk(png, "IEND", "");
    saveFile(path, png);
}

} // namespace gnomon
