#include "assets/files.hpp"

#include "assets/gzip.hpp"
#include "assets/uri.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <gnomon/error.hpp>
#include <memory>
#include <spdlog/fmt/fmt.h>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

[[noreturn]] void cannotRead(const fs::path& path, std::string_view reason) {
    throw FileError(fmt::format("cannot read {}: {}", path.string(), reason));
}

void requireInsideAssetRoot(const fs::path& path, const LoadContext& context) {
    const fs::path& assetRoot = context.options().assetRoot;
    if (assetRoot.empty()) return;
    std::error_code error;
    const fs::path root = fs::canonical(assetRoot, error);
    if (error) cannotRead(assetRoot, error.message());
    const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    if (error || std::ranges::mismatch(root, real).in1 != root.end()) {
        cannotRead(path, "it is outside the asset root " + assetRoot.string());
    }
}

// Asks before opening, because opening a pipe waits for a writer.
std::uintmax_t regularFileSize(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) cannotRead(path, error.message());
    if (fs::is_directory(status)) cannotRead(path, "it is a folder");
    if (!fs::is_regular_file(status)) cannotRead(path, "it is a device, pipe or socket, not a regular file");
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) cannotRead(path, error.message());
    return size;
}

fs::path relativeName(std::string name) {
    std::ranges::replace(name, '\\', '/');
    if (name.starts_with('/') || !uriScheme(name).empty()) name.erase(0, name.find_last_of("/:") + 1);
    return name;
}

/// The path `name` from `folder`, in the case that it has on disk. Nothing if there is no such file.
std::optional<fs::path> findFrom(fs::path folder, const fs::path& name, LoadContext& context) {
    std::error_code error;
    requireInsideAssetRoot(folder / name, context);
    for (const fs::path& part : name) {
        if (fs::exists(folder / part, error)) {
            folder /= part;
            continue;
        }
        requireInsideAssetRoot(folder / part, context);
        folder /= context.folders().spellingOf(part.string(), folder / ".");
        if (!fs::exists(folder, error)) return std::nullopt;
    }
    return folder;
}

} // namespace

std::string readFile(const fs::path& path, LoadContext& context) {
    requireInsideAssetRoot(path, context);
    const std::uintmax_t size = regularFileSize(path);
    context.check(Limit::fileBytes, size);
    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
    if (!file) cannotRead(path, std::generic_category().message(errno));
    std::string bytes(size, '\0');
    if (std::fread(bytes.data(), 1, size, file.get()) != size) cannotRead(path, "it is shorter than its stated size");
    context.noteFile(path);
    return bytes;
}

std::string readSceneFile(const fs::path& path, LoadContext& context) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    std::string bytes = readFile(path, context);
    if (isGzip(bytes)) bytes = gunzip(bytes, path, context);
    if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
    return bytes;
}

fs::path resolveUri(std::string_view uri, const fs::path& referrer, LoadContext& context) {
    const std::string scheme = uriScheme(uri);
    const bool local = scheme.size() <= 1 || scheme == "file"; // One letter is a Windows drive.
    if (!local) throw FileError(fmt::format("cannot read {:.200}: only local files are read", uri));
    if (uri.size() > PATH_MAX) throw FileError(fmt::format("cannot read {:.200}...: the name is too long", uri));
    // Exporters that do not encode leave percent signs that mean themselves.
    for (const std::string& name : {percentDecoded(uri), std::string(uri)}) {
        if (name.find('\0') != std::string::npos) continue;
        if (auto path = findFrom(referrer.parent_path(), relativeName(name), context)) return *path;
    }
    throw FileError(fmt::format("cannot find \"{:.200}\" beside {}", uri, referrer.filename().string()));
}

Fetched fetchUri(std::string_view uri, const fs::path& referrer, LoadContext& context) {
    try {
        return {.bytes = isDataUri(uri) ? dataUriContent(uri) : readFile(resolveUri(uri, referrer, context), context)};
    } catch (const LimitError&) {
        throw;
    } catch (const FileError& error) {
        return {.problem = error.what()};
    }
}

} // namespace gnomon
