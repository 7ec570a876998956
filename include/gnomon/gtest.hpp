#pragma once
#include <gmock/gmock.h>
#include <gnomon/reference.hpp>
#include <ostream>
#include <utility>

// For test programs, which link GTest::gmock themselves.
namespace gnomon {

/// Has GoogleTest show a picture's size in place of its bytes.
inline void PrintTo(const Image& image, std::ostream* out) {
    *out << "a picture of " << image.width << 'x' << image.height;
}

/// Has GoogleTest show a picture's size in place of its bytes.
inline void PrintTo(const Picture& picture, std::ostream* out) {
    PrintTo(picture.image, out);
}

/// Matches a `Picture` or an `Image` that passes `checkReference`:
///
///     EXPECT_THAT(renderForReference(renderer, scene, view, {320, 180}, "hall.png"), MatchesReference("hall.png"));
class MatchesReference {
public:
    using is_gtest_matcher = void; ///< How GoogleTest knows a matcher.

    /// The arguments are those of `checkReference`.
    explicit MatchesReference(std::filesystem::path reference, ReferenceOptions options = {})
        : reference_(std::move(reference)), options_(std::move(options)) {}

    // NOLINTBEGIN(readability-identifier-naming): GoogleTest calls these by name.
    /// Checks, and explains with the verdict's report.
    bool MatchAndExplain(const Picture& picture, std::ostream* explanation) const {
        const Verdict verdict = checkReference(picture, reference_, options_);
        if (explanation != nullptr) *explanation << '\n' << verdict.report;
        return verdict.passed;
    }
    /// The same, for pixels with no record of how they were made.
    bool MatchAndExplain(const Image& image, std::ostream* explanation) const {
        return MatchAndExplain(Picture{image}, explanation);
    }
    /// What was expected.
    void DescribeTo(std::ostream* out) const { *out << "matches " << reference_; }
    /// What was expected, under `Not`.
    void DescribeNegationTo(std::ostream* out) const { *out << "does not match " << reference_; }
    // NOLINTEND(readability-identifier-naming)

private:
    std::filesystem::path reference_;
    ReferenceOptions options_;
};

} // namespace gnomon
