#pragma once
#include <cstdint>
#include <filesystem>
#include <gnomon/settings.hpp>
#include <set>
#include <span>
#include <utility>

namespace gnomon::app {

/// The files that a command reads, under whatever name or link, so that it never writes over one.
class InputFiles {
public:
    void add(const std::filesystem::path& file);
    void add(std::span<const std::filesystem::path> files);
    /// Adds the environment map, if the settings name one.
    void addFrom(const Settings& settings);

    /// Throws `UsageError` if `output` is one of them.
    void refuse(const std::filesystem::path& output) const;
    /// `refuse`, and then `checkWritable`.
    void checkOutput(const std::filesystem::path& output) const;

private:
    std::set<std::pair<std::uint64_t, std::uint64_t>> identities_; ///< Device and inode.
};

} // namespace gnomon::app
