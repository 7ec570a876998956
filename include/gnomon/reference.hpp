#pragma once
#include <gnomon/compare.hpp>
#include <gnomon/image_io.hpp>
#include <gnomon/renderer.hpp>

namespace gnomon {

/// An image, and how it was made.
struct Picture {
    Image image;         ///< Its pixels.
    Metadata metadata{}; ///< From `describePicture`; may be empty.
};

/// What a PNG should record of the frame that `renderer` last drew or submitted: the driver, every setting, the
/// exposure that was metered, the scene's time and the view. It holds no date, and no folder's name.
Metadata describePicture(const Renderer& renderer, const Scene& scene, const View& view);

/// `settings`, made to reuse the exposure that `reference` records, so that automatic exposure cannot hide a
/// change in the lights. They stay as they are if they fix the exposure, or if there is no such record.
Settings withRecordedExposure(Settings settings, const std::filesystem::path& reference);

/// True if the variable GNOMON_UPDATE_REFERENCES is on. Throws `UsageError` if it is not a boolean.
bool updateRequested();

/// How `checkReference` judges, and what it writes.
struct ReferenceOptions {
    double tolerance = kDefaultTolerance; ///< 8-bit steps, or `kExact`.
    bool update = updateRequested();      ///< Rewrites the reference, and passes.
    /// On failure, this name is given the endings .actual.png and .diff.png. Empty takes the reference's.
    std::filesystem::path evidence{};
    bool saveActual = true;          ///< False if the caller has the picture in a file already.
    std::filesystem::path heatMap{}; ///< If set, the heat map goes here, pass or fail.
};

/// The outcome of an image test.
struct Verdict {
    bool passed = false; ///< Within tolerance, or updated.
    std::string report;  ///< Lines with the figures, the settings that differ and the files written.
};

/// Renders a still to check against `reference`, at the exposure recorded there unless `options` update it.
/// The renderer's settings are afterwards as they were.
Picture renderForReference(Renderer& renderer, Scene& scene, const View& view, glm::ivec2 size,
                           const std::filesystem::path& reference, const ReferenceOptions& options = {});

/// Compares a picture with a reference file. One that is missing, unreadable or of another size fails.
/// So does a picture that matches only because automatic exposure made up for a change in the lights.
Verdict checkReference(const Picture& picture, const std::filesystem::path& reference,
                       const ReferenceOptions& options = {});

} // namespace gnomon
