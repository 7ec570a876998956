#pragma once
#include <cstdint>

namespace gnomon {

/// The most that one load may ask for. Past any of them it throws `LimitError` at once.
struct Limits {
    std::uint64_t fileBytes = 2ULL << 30U;         ///< Each file read.
    std::uint64_t decompressedBytes = 2ULL << 30U; ///< All that gzip, Draco and meshopt expand to.
    std::uint64_t nesting = 256;                   ///< Levels of nodes, JSON, PROTOs and Inlines.
    std::uint64_t nodes = 4'000'000;               ///< After USE, PROTO, Inline and instancing are expanded.
    std::uint64_t vertices = 200'000'000;          ///< Over all meshes.
    std::uint64_t imagePixels = 1ULL << 30U;       ///< Over all images.
    std::uint64_t lights = 32'768;                 ///< In one load.
    std::uint64_t outputPixels = 1ULL << 27U;      ///< Of one picture that the program writes.
    bool operator==(const Limits&) const = default;
};

} // namespace gnomon
