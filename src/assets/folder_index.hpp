#pragma once
#include <filesystem>
#include <map>
#include <string>

namespace gnomon {

/// Finds names as Windows and macOS do, whatever their case. Each folder is listed once.
class FolderIndex {
public:
    /// The name in `folder` that differs from `name` only in the case of A to Z. With none, or several, `name`.
    std::string spellingOf(const std::string& name, const std::filesystem::path& folder);

private:
    std::map<std::filesystem::path, std::multimap<std::string, std::string>> namesByFolder_;
};

} // namespace gnomon
