#include "assets/load_context.hpp"

#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon {
namespace {

constexpr std::size_t kMostWarnings = 100;
constexpr float kProgressStep = 0.005f;

struct LimitRow {
    std::uint64_t Limits::* value;
    std::string_view counts;
    std::string_view flag;
};

// In the order of `Limit`.
constexpr std::array kLimitRows{
    LimitRow{&Limits::fileBytes, "bytes in one file", "--max-file-bytes"},
    LimitRow{&Limits::decompressedBytes, "decompressed bytes", "--max-decompressed-bytes"},
    LimitRow{&Limits::nesting, "levels of nesting", "--max-nesting"},
    LimitRow{&Limits::nodes, "nodes", "--max-nodes"},
    LimitRow{&Limits::vertices, "vertices", "--max-vertices"},
    LimitRow{&Limits::imagePixels, "image pixels", "--max-image-pixels"},
    LimitRow{&Limits::lights, "lights", "--max-lights"},
};

std::uint64_t allowance(const Limits& limits, Limit limit) {
    return limits.*kLimitRows.at(std::size_t(limit)).value;
}

} // namespace

LoadContext::LoadContext(std::filesystem::path file, LoadOptions options)
    : file_(std::move(file)), options_(std::move(options)) {}

void LoadContext::warn(const std::string& message) {
    if (options_.strict) throw FileError(message + " (an error under --strict)");
    if (!options_.log || warnings_.size() > kMostWarnings || !warnings_.insert(message).second) return;
    const bool tooMany = warnings_.size() > kMostWarnings;
    options_.log(Severity::warning, tooMany ? file_.string() + ": further warnings are left out" : message);
}

void LoadContext::check(Limit limit, std::uint64_t amount) const {
    if (amount > allowance(options_.limits, limit)) refuse(limit);
}

void LoadContext::spend(Limit limit, std::uint64_t amount) {
    if (amount > remaining(limit)) refuse(limit);
    spent_.at(std::size_t(limit)) += amount;
}

std::uint64_t LoadContext::remaining(Limit limit) const {
    return allowance(options_.limits, limit) - spent_.at(std::size_t(limit));
}

void LoadContext::refuse(Limit limit) const {
    const LimitRow& row = kLimitRows.at(std::size_t(limit));
    throw LimitError(fmt::format("{}: past the limit of {} {}. If you trust the file, raise {}", file_.string(),
                                 options_.limits.*row.value, row.counts, row.flag));
}

void LoadContext::noteFile(const std::filesystem::path& path) {
    if (fileNames_.insert(path.lexically_normal().string()).second) files_.push_back(path);
}

void LoadContext::progress(float done) {
    const bool finishes = done >= 1.0f && reported_ < 1.0f;
    if (!options_.progress || (done < reported_ + kProgressStep && !finishes)) return;
    reported_ = done;
    options_.progress(done);
}

} // namespace gnomon
