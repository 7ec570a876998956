#include "app/output_pattern.hpp"

#include <algorithm>
#include <cctype>
#include <gnomon/error.hpp>
#include <gnomon/log.hpp>
#include <map>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

constexpr std::size_t kLongestCameraLabel = 64;

std::string folded(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return char(std::tolower(letter)); });
    return text;
}

/// One component of a path, and neither "." nor "..".
std::string asComponent(std::string name) {
    if (name.find_first_not_of('.') == std::string::npos) name.assign(std::max<std::size_t>(name.size(), 1), '_');
    return name;
}

/// Keeps letters of any alphabet, digits and dashes, but nothing that a path or a shell would act on.
std::string harmless(std::string_view name) {
    std::string label = printable(name.substr(0, kLongestCameraLabel));
    const auto isSpecial = [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0 && byte != '-'; };
    std::ranges::replace_if(label, isSpecial, '_');
    if (label.starts_with('-')) label.front() = '_';
    return label;
}

} // namespace

std::string endingOf(const std::filesystem::path& path) {
    return folded(path.extension().string());
}

NameParts namePartsOf(const std::filesystem::path& scene, std::size_t index) {
    const std::filesystem::path plain = endingOf(scene) == ".gz" ? scene.stem() : scene;
    const std::filesystem::path folder = std::filesystem::absolute(scene).lexically_normal().parent_path();
    return {
        .name = asComponent(plain.stem().string()), .folder = asComponent(folder.filename().string()), .index = index};
}

std::vector<std::string> cameraLabels(const std::vector<std::string>& names) {
    std::vector<std::string> labels(names.size());
    std::ranges::transform(names, labels.begin(), harmless);
    std::map<std::string, int> uses; // Some file systems ignore case.
    for (const std::string& label : labels) ++uses[folded(label)];
    for (std::size_t i = 0; i < labels.size(); ++i) {
        std::string& label = labels[i];
        // A number would be mistaken for another camera's index.
        const bool numeric = label.find_first_not_of("0123456789") == std::string::npos;
        if (numeric || uses[folded(label)] > 1) label = std::to_string(i);
    }
    return labels;
}

OutputPattern::OutputPattern(std::string text) : text_(std::move(text)) {
    try {
        static_cast<void>(expand({}));
    } catch (const fmt::format_error&) {
        throw UsageError(fmt::format("the pattern \"{}\" may hold only {{name}}, {{folder}}, {{index}}, {{camera}} and "
                                     "{{frame}}, padded as in {{frame:04}}. Double a brace to keep it",
                                     text_));
    }
}

std::filesystem::path OutputPattern::expand(const NameParts& parts) const {
    return fmt::format(fmt::runtime(text_), fmt::arg("name", parts.name), fmt::arg("folder", parts.folder),
                       fmt::arg("index", parts.index), fmt::arg("camera", parts.camera),
                       fmt::arg("frame", parts.frame));
}

} // namespace gnomon::app
