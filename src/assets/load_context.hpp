#pragma once
#include "assets/folder_index.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <gnomon/load.hpp>
#include <string>
#include <unordered_set>
#include <vector>

namespace gnomon {

/// Names one of the `Limits` that bound a load.
enum class Limit { fileBytes, decompressedBytes, nesting, nodes, vertices, imagePixels, lights };

/// What one load has warned of, spent and read so far. Use it from the loading thread only.
class LoadContext {
public:
    /// `file` is the one that the user named.
    LoadContext(std::filesystem::path file, LoadOptions options);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const LoadOptions& options() const { return options_; }

    /// Logs `message`, which names its file, unless it was logged before. Under `strict`, throws `FileError`.
    void warn(const std::string& message);

    /// Throws `LimitError` if `amount` alone is past the limit.
    void check(Limit limit, std::uint64_t amount) const;
    /// Adds to a running total, and throws `LimitError` if that is past the limit. Call it before allocating.
    void spend(Limit limit, std::uint64_t amount);
    /// How much more may be spent.
    [[nodiscard]] std::uint64_t remaining(Limit limit) const;

    /// Adds to `files`, once for each path.
    void noteFile(const std::filesystem::path& path);
    /// Every file that was read, in order.
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

    /// The folders that were searched.
    FolderIndex& folders() { return folders_; }

    /// Reports 0 to 1. Cheap to call often: small and backward steps are not passed on. It may throw to cancel.
    void progress(float done);

private:
    [[noreturn]] void refuse(Limit limit) const;

    std::filesystem::path file_;
    LoadOptions options_;
    std::array<std::uint64_t, std::size_t(Limit::lights) + 1> spent_{};
    std::unordered_set<std::string> warnings_;
    std::unordered_set<std::string> fileNames_;
    std::vector<std::filesystem::path> files_;
    FolderIndex folders_;
    float reported_ = -1.0f;
};

} // namespace gnomon
