// Drivers disagree about single pixels on edges, and about the fine grain of filtered textures. Both average out
// over a patch, whereas a changed scene moves a whole patch the same way. So the error is the worse of:
//  - over small patches, what is left of the difference once each pixel may take any value found next to it;
//  - over large patches, the plain difference, which finds a faint change that a busy texture would hide.
#include <algorithm>
#include <glm/common.hpp>
#include <gnomon/compare.hpp>
#include <gnomon/error.hpp>

namespace gnomon {
namespace {

constexpr int kSmallPatchRadius = 3; // Wide enough that one pixel gone from black to white passes.
constexpr int kLargePatchRadius = 12;

using Plane = Raster<float>;

/// One channel, colours weighted by alpha since those of clear pixels do not show.
Plane planeOf(const Image& image, int channel) {
    Plane plane(image.width, image.height);
    std::ranges::transform(image.pixels, plane.pixels.begin(), [channel](glm::u8vec4 pixel) {
        return channel == 3 ? float(pixel.a) : float(pixel[channel] * pixel.a) / 255.0f;
    });
    return plane;
}

/// How far `value` lies outside the range of the 3x3 pixels around (x, y).
float beyondNeighbours(float value, const Plane& plane, int x, int y) {
    float low = plane.at(x, y);
    float high = low;
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, plane.height - 1); ++row) {
        for (int column = std::max(x - 1, 0); column <= std::min(x + 1, plane.width - 1); ++column) {
            low = std::min(low, plane.at(column, row));
            high = std::max(high, plane.at(column, row));
        }
    }
    return value - std::clamp(value, low, high);
}

/// The mean of each row's pixels within `radius`, transposed, so that a second call completes a box filter.
Plane rowMeansTransposed(const Plane& plane, int radius) {
    Plane means(plane.height, plane.width);
    std::vector<double> sums(std::size_t(plane.width) + 1);
    const int span = std::min(2 * radius + 1, plane.width);
    for (int y = 0; y < plane.height; ++y) {
        for (int x = 0; x < plane.width; ++x) sums[std::size_t(x) + 1] = sums[std::size_t(x)] + plane.at(x, y);
        for (int x = 0; x < plane.width; ++x) {
            const auto first = std::size_t(std::clamp(x - radius, 0, plane.width - span));
            means.at(y, x) = float((sums[first + std::size_t(span)] - sums[first]) / span);
        }
    }
    return means;
}

void keepWorstPatches(Plane& worst, const Plane& difference, int radius) {
    const Plane means = rowMeansTransposed(rowMeansTransposed(difference, radius), radius);
    std::ranges::transform(worst.pixels, means.pixels, worst.pixels.begin(),
                           [](float soFar, float mean) { return std::max(soFar, std::abs(mean)); });
}

void addChannelErrors(Plane& errors, const Plane& actual, const Plane& reference) {
    if (actual == reference) return;
    Plane plain(actual.width, actual.height);
    Plane unexplained(actual.width, actual.height);
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            plain.at(x, y) = actual.at(x, y) - reference.at(x, y);
            if (plain.at(x, y) == 0.0f) continue;
            const float added = beyondNeighbours(actual.at(x, y), reference, x, y);
            const float lost = beyondNeighbours(reference.at(x, y), actual, x, y);
            unexplained.at(x, y) = std::abs(added) > std::abs(lost) ? added : -lost;
        }
    }
    keepWorstPatches(errors, unexplained, kSmallPatchRadius);
    keepWorstPatches(errors, plain, kLargePatchRadius);
}

int stepsBetween(glm::u8vec4 first, glm::u8vec4 second) {
    const glm::ivec4 steps = glm::abs(glm::ivec4(first) - glm::ivec4(second));
    return std::max({steps.r, steps.g, steps.b, steps.a});
}

glm::u8vec4 heatOf(glm::u8vec4 reference, int steps, bool beyondTolerance) {
    if (steps > 0 && beyondTolerance) return {255, std::min(2 * steps, 255), 0, 255};
    const int dim = (reference.r + reference.g + reference.b) / 9;
    return {dim, std::min(dim + 2 * steps, 255), std::min(dim + 8 * steps, 255), 255};
}

} // namespace

Comparison compareImages(const Image& actual, const Image& reference, double tolerance) {
    if (actual.width != reference.width || actual.height != reference.height) {
        throw UsageError("pictures of different sizes cannot be compared");
    }
    Plane errors(actual.width, actual.height);
    for (int channel = 0; channel < 4; ++channel) {
        addChannelErrors(errors, planeOf(actual, channel), planeOf(reference, channel));
    }

    Comparison result{.heatMap = Image(actual.width, actual.height)};
    for (int y = 0; y < actual.height; ++y) {
        for (int x = 0; x < actual.width; ++x) {
            const int steps = stepsBetween(actual.at(x, y), reference.at(x, y));
            const double error = errors.at(x, y);
            if (error > result.error) result.worstAt = {x, y};
            result.error = std::max(result.error, error);
            result.differingPixels += steps > 0 ? 1 : 0;
            result.largest = std::max(result.largest, steps);
            result.mean += steps / double(actual.pixels.size());
            result.heatMap.at(x, y) = heatOf(reference.at(x, y), steps, tolerance == kExact || error > tolerance);
        }
    }
    result.passed = tolerance == kExact ? result.differingPixels == 0 : result.error <= tolerance;
    return result;
}

} // namespace gnomon
