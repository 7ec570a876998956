#include <cerrno>
#include <cstdio>
#include <gnomon/error.hpp>
#include <gnomon/output.hpp>
#include <memory>
#include <random>
#include <spdlog/fmt/fmt.h>
#include <unistd.h>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const fs::path& path, int code) {
    throw FileError(fmt::format("cannot write {}: {}", path.string(), std::generic_category().message(code)));
}

/// Where the bytes go: a link's target, even one that does not exist yet.
fs::path followLinks(const fs::path& path) {
    constexpr int kMaxLinks = 40;
    fs::path target = path;
    std::error_code error;
    for (int links = 0; fs::is_symlink(target, error); ++links) {
        if (links == kMaxLinks) failToWrite(path, ELOOP);
        target = target.parent_path() / fs::read_symlink(target, error);
    }
    return target;
}

/// Returns 0, or an errno. A full disk may show only when the file is closed.
int writeAndClose(const fs::path& path, const char* mode, std::string_view bytes) {
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), mode), std::fclose);
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) return errno;
    return std::fclose(file.release()) == 0 ? 0 : errno;
}

/// A neighbour of `target`, since only a rename within one file system is atomic.
fs::path draftBeside(const fs::path& target) {
    std::random_device random;
    return target.parent_path() / fmt::format(".gnomon-{:08x}{:08x}.tmp", random(), random());
}

} // namespace

void checkWritable(const fs::path& path) {
    std::error_code error;
    const fs::file_status earlier = fs::status(path, error);
    if (earlier.type() == fs::file_type::none) failToWrite(path, error.value());
    if (fs::is_directory(earlier)) failToWrite(path, EISDIR);
    if (fs::exists(earlier) && access(path.c_str(), W_OK) != 0) failToWrite(path, errno);
    if (fs::is_other(earlier)) return;
    const fs::path folder = followLinks(path).parent_path() / ".";
    if (access(folder.c_str(), W_OK | X_OK) != 0) failToWrite(path, errno);
}

void saveFile(const fs::path& path, std::string_view bytes) {
    checkWritable(path);
    std::error_code error;
    const fs::file_status earlier = fs::status(path, error);
    if (fs::is_other(earlier)) {
        if (const int code = writeAndClose(path, "wbe", bytes)) failToWrite(path, code);
        return;
    }
    const fs::path target = followLinks(path);
    const fs::path draft = draftBeside(target);
    int code = writeAndClose(draft, "wbxe", bytes);
    if (code == 0 && fs::exists(earlier)) fs::permissions(draft, earlier.permissions(), error);
    if (code == 0 && std::rename(draft.c_str(), target.c_str()) != 0) code = errno;
    if (code == 0) return;
    fs::remove(draft, error);
    failToWrite(path, code);
}

} // namespace gnomon
