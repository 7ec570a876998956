#include "app/viewer/file_watch.hpp"

#include <utility>

namespace gnomon::app {

void FileWatch::add(std::span<const std::filesystem::path> files) {
    for (const std::filesystem::path& file : files) stamps_.try_emplace(file, stampOf(file));
}

void FileWatch::keepOnly(std::span<const std::filesystem::path> files) {
    auto before = std::exchange(stamps_, {});
    for (const std::filesystem::path& file : files) stamps_.insert(before.extract(file));
    add(files);
}

bool FileWatch::poll() {
    bool changed = false;
    for (auto& [file, stamp] : stamps_) {
        const Stamp now = stampOf(file);
        changed = std::exchange(stamp, now) != now || changed;
    }
    return std::exchange(changing_, changed) && !changed;
}

FileWatch::Stamp FileWatch::stampOf(const std::filesystem::path& file) {
    std::error_code missing; // Gives a stamp that no file has.
    return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

} // namespace gnomon::app
