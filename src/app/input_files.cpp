#include "app/input_files.hpp"

#include <gnomon/error.hpp>
#include <gnomon/output.hpp>
#include <optional>
#include <sys/stat.h>

namespace gnomon::app {
namespace {

std::optional<std::pair<std::uint64_t, std::uint64_t>> identityOf(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return std::pair(status.st_dev, status.st_ino);
}

} // namespace

void InputFiles::add(const std::filesystem::path& file) {
    if (const auto identity = identityOf(file)) identities_.insert(*identity);
}

void InputFiles::add(std::span<const std::filesystem::path> files) {
    for (const std::filesystem::path& file : files) add(file);
}

void InputFiles::addFrom(const Settings& settings) {
    if (settings.environment != "auto" && settings.environment != "none") add(settings.environment);
}

void InputFiles::refuse(const std::filesystem::path& output) const {
    const auto identity = identityOf(output);
    if (identity && identities_.contains(*identity)) {
        throw UsageError("the output " + output.string() + " is also an input; choose another name");
    }
}

void InputFiles::checkOutput(const std::filesystem::path& output) const {
    refuse(output);
    checkWritable(output);
}

} // namespace gnomon::app
