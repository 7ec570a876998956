#pragma once
#include <filesystem>
#include <string_view>

namespace gnomon {

/// Writes a file whole or not at all: after a failure, the earlier file is as it was. A link is followed, and an
/// earlier file's permissions are kept. A device or pipe is written in place. Throws `FileError`.
void saveFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws the `FileError` that `saveFile` would for want of a folder or of permission. Changes nothing.
void checkWritable(const std::filesystem::path& path);

} // namespace gnomon
