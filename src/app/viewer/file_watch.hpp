#pragma once
#include <filesystem>
#include <map>
#include <span>

namespace gnomon::app {

/// Notices files that change. It compares times and sizes, which unlike the kernel's notifications also works on
/// network shares, through links, and when a file or its folder is replaced.
class FileWatch {
public:
    /// Watches these too, as they are now. Those watched already keep their record.
    void add(std::span<const std::filesystem::path> files);
    /// `add`, and forgets all others.
    void keepOnly(std::span<const std::filesystem::path> files);
    /// True, once, when something has changed and then held still from one call to the next: it is no longer being
    /// written.
    bool poll();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    static Stamp stampOf(const std::filesystem::path& file);

    std::map<std::filesystem::path, Stamp> stamps_;
    bool changing_ = false;
};

} // namespace gnomon::app
