#include "assets/gzip.hpp"

#include <algorithm>
#include <gnomon/error.hpp>
#include <memory>
#include <vector>
#define ZLIB_CONST
#include <zlib.h>

namespace gnomon {
namespace {

constexpr std::size_t kInflateChunk = std::size_t(1) << 18U;
constexpr int kGzipWindowBits = 16 + MAX_WBITS;
// No real scene shrinks more than this, so only a likely bomb is inflated twice.
constexpr std::size_t kUsualGzipRatio = 40;

// Inflating a bomb up to the limit would take seconds. From here on, its pace so far speaks for the rest.
constexpr std::size_t kGzipSampleBytes = std::size_t(1) << 28U;

/// Gives `consume` each piece that `bytes` expand to, and how many of them are left. False if they are damaged or cut
/// short.
template <class Consume> bool inflateInPieces(std::string_view bytes, Consume consume) {
    z_stream stream{};
    if (inflateInit2(&stream, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
    std::vector<char> piece(kInflateChunk);
    while (true) {
        const auto offered = uInt(std::min(bytes.size(), kInflateChunk));
        stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
        stream.avail_in = offered;
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = uInt(piece.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) return false;
        bytes.remove_prefix(offered - stream.avail_in);
        consume(std::string_view(piece.data(), piece.size() - stream.avail_out), bytes.size());
        if (status != Z_STREAM_END) continue;
        if (!isGzip(bytes)) return true; // A file may hold several members.
        inflateReset(&stream);
    }
}

} // namespace

bool isGzip(std::string_view bytes) {
    return bytes.starts_with("\x1F\x8B");
}

std::string gunzip(std::string_view bytes, const std::filesystem::path& path, LoadContext& context) {
    // Past the usual ratio, only count: a bomb is then refused without being stored.
    std::string result;
    std::size_t size = 0;
    const bool whole = inflateInPieces(bytes, [&](std::string_view piece, std::size_t left) {
        context.spend(Limit::decompressedBytes, piece.size());
        size += piece.size();
        if (size <= bytes.size() * kUsualGzipRatio) {
            result += piece;
        } else if (size > kGzipSampleBytes) {
            context.check(Limit::decompressedBytes, size / (bytes.size() - left) * bytes.size());
        }
    });
    if (!whole) throw FileError(path.string() + ": the gzip data is damaged or cut short");
    if (result.size() < size) {
        result.clear();
        result.reserve(size);
        inflateInPieces(bytes, [&](std::string_view piece, std::size_t /*left*/) { result += piece; });
    }
    return result;
}

} // namespace gnomon
