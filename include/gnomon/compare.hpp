#pragma once
#include <cstdint>
#include <glm/vec2.hpp>
#include <gnomon/image.hpp>

namespace gnomon {

/// In 8-bit steps. It passes the differences between drivers, and fails a missing or shifted shadow.
constexpr double kDefaultTolerance = 8.0;
/// The tolerance that only identical pixels pass.
constexpr double kExact = 0.0;

/// How two pictures differ. Figures are in 8-bit steps, of the channel that differs most.
struct Comparison {
    bool passed = true;               ///< `error` is within the tolerance.
    double error = 0.0;               ///< Of the worst patch. Stray pixels and edges a pixel out count for little.
    glm::ivec2 worstAt{0};            ///< The middle of that patch, in pixels from the top left.
    std::int64_t differingPixels = 0; ///< Those that are not identical.
    int largest = 0;                  ///< The most that any pixel differs.
    double mean = 0.0;                ///< Over all pixels.
    Image heatMap;                    ///< Grey is equal, blue tolerated, red to yellow beyond the tolerance.
};

/// Compares two pictures. Throws `UsageError` if their sizes differ.
Comparison compareImages(const Image& actual, const Image& reference, double tolerance = kDefaultTolerance);

} // namespace gnomon
