#pragma once
#include "assets/load_context.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace gnomon {

/// The bytes of a regular file, which is added to the context's files. Throws `FileError` for a device, pipe
/// or folder and for anything outside the asset root, and `LimitError` for a file that is too large.
std::string readFile(const std::filesystem::path& path, LoadContext& context);

/// `readFile`, with gzip undone and a UTF-8 byte-order mark removed.
std::string readSceneFile(const std::filesystem::path& path, LoadContext& context);

/// The file that `uri`, written in the file `referrer`, names: a relative path, percent-encoded or not, with
/// either kind of slash, in any case. An absolute path is tried by its file name beside `referrer`.
/// Throws `FileError` for a network address, or if there is no such file.
std::filesystem::path resolveUri(std::string_view uri, const std::filesystem::path& referrer, LoadContext& context);

/// What a URI gave, or why it gave nothing.
struct Fetched {
    std::optional<std::string> bytes{};
    std::string problem{};
};

/// The content of a data: URI, or of the file that `resolveUri` finds. For things that a scene can do
/// without: the only `FileError` that it throws is `LimitError`.
Fetched fetchUri(std::string_view uri, const std::filesystem::path& referrer, LoadContext& context);

} // namespace gnomon
