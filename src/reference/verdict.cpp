#include "core/text.hpp"
#include "reference/record.hpp"

#include <cmath>
#include <cstdlib>
#include <gnomon/error.hpp>
#include <gnomon/reference.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon {
namespace {

namespace fs = std::filesystem;

/// The findings about one picture, as the lines of a report.
class Inspection {
public:
    Inspection(const Picture& picture, const ReferenceOptions& options) : picture_(picture), options_(options) {}

    Verdict run(const fs::path& reference) {
        const bool passed = matches(reference);
        fs::path evidence = options_.evidence.empty() ? reference : options_.evidence;
        evidence.replace_extension();
        if (!passed && options_.saveActual) {
            keep("actual picture", evidence.string() + ".actual.png", picture_.image, picture_.metadata);
        }
        if (!heatMap_.pixels.empty() && !options_.heatMap.empty()) {
            savePng(options_.heatMap, heatMap_);
            note("heat map: " + options_.heatMap.string());
        } else if (!heatMap_.pixels.empty() && !passed) {
            keep("heat map", evidence.string() + ".diff.png", heatMap_, {});
        }
        return {passed, fmt::format("{} {}\n{}", passed ? "PASS" : "FAIL", printable(reference.string()), findings_)};
    }

private:
    void note(const std::string& line) { findings_ += "  " + printable(line) + '\n'; }

    bool matches(const fs::path& path) {
        std::error_code ignored;
        if (!fs::exists(path, ignored)) {
            note("the reference is missing; make it with --update, or with GNOMON_UPDATE_REFERENCES=1");
            return false;
        }
        try {
            const Picture reference{loadImage(path), loadMetadata(path)};
            const bool pixels = pixelsMatch(reference.image);
            const bool passed = exposuresMatch(reference.metadata) && pixels;
            if (!passed) noteDifferentSettings(reference.metadata);
            return passed;
        } catch (const FileError& error) {
            note(fmt::format("the reference cannot be read: {}", error.what()));
            return false;
        }
    }

    bool pixelsMatch(const Image& reference) {
        const Image& actual = picture_.image;
        if (actual.width != reference.width || actual.height != reference.height) {
            note(fmt::format("the sizes differ: {}x{}, but {}x{} in the reference", actual.width, actual.height,
                             reference.width, reference.height));
            return false;
        }
        Comparison result = compareImages(actual, reference, options_.tolerance);
        const std::string tolerance = options_.tolerance == kExact ? "exact" : fmt::format("{}", options_.tolerance);
        note(fmt::format("error {:.2f} at {},{}; tolerance {}", result.error, result.worstAt.x, result.worstAt.y,
                         tolerance));
        note(fmt::format("{} of {} pixels differ, by {} at most; mean difference {:.3f}", result.differingPixels,
                         actual.pixels.size(), result.largest, result.mean));
        heatMap_ = std::move(result.heatMap);
        return result.passed;
    }

    /// Judges two metered exposures by what the one would do to the other's mid grey.
    bool exposuresMatch(const Metadata& reference) {
        const auto ours = meteredExposure(picture_.metadata);
        const auto theirs = meteredExposure(reference);
        if (!ours || !theirs) return true;
        const double brighter = double(*theirs) / *ours;
        if (std::floor(128.0 * std::abs(std::pow(brighter, 1.0 / 2.2) - 1.0)) <= options_.tolerance) return true;
        note(fmt::format("automatic exposure found {:.3g} times the light of the reference", brighter));
        return false;
    }

    void noteDifferentSettings(const Metadata& reference) {
        for (const auto& [key, value] : picture_.metadata) {
            const auto theirs = reference.find(key);
            if (theirs == reference.end() || theirs->second == value) continue;
            const std::string name = key.substr(key.starts_with(kRecordPrefix) ? kRecordPrefix.size() : 0);
            note(fmt::format("{} differs: {}, but {} in the reference", name, value, theirs->second));
        }
    }

    /// A folder that cannot be written must not cost the user the figures.
    void keep(std::string_view what, const fs::path& path, const Image& image, const Metadata& metadata) {
        try {
            savePng(path, image, metadata);
            note(fmt::format("{}: {}", what, path.string()));
        } catch (const FileError& error) {
            note(fmt::format("no {}: {}", what, error.what()));
        }
    }

    const Picture& picture_;
    const ReferenceOptions& options_;
    std::string findings_;
    Image heatMap_;
};

} // namespace

bool updateRequested() {
    const char* value = std::getenv("GNOMON_UPDATE_REFERENCES");
    if (value == nullptr || trimmed(value).empty()) return false;
    if (const auto on = parseBoolean(value)) return *on;
    throw UsageError(fmt::format("GNOMON_UPDATE_REFERENCES is \"{}\"; it takes on, off", value));
}

Verdict checkReference(const Picture& picture, const fs::path& reference, const ReferenceOptions& options) {
    if (!options.update) return Inspection(picture, options).run(reference);
    if (lowerCase(reference.extension().string()) != ".png") {
        throw UsageError(fmt::format("only a .png can be updated, and the reference is {}", reference.string()));
    }
    std::error_code ignored; // `savePng` reports a folder that is not there.
    fs::create_directories(reference.parent_path(), ignored);
    savePng(reference, picture.image, picture.metadata);
    return {true, fmt::format("UPDATED {}\n", printable(reference.string()))};
}

} // namespace gnomon
