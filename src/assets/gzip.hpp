#pragma once
#include "assets/load_context.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace gnomon {

/// True if `bytes` begin as a gzip file does.
bool isGzip(std::string_view bytes);

/// What the gzip data of the file `path` expands to, which is spent from `Limit::decompressedBytes`.
/// Throws `FileError` if it is damaged.
std::string gunzip(std::string_view bytes, const std::filesystem::path& path, LoadContext& context);

} // namespace gnomon
