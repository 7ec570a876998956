#pragma once
#include "vrml/node.hpp"

namespace gnomon::vrml {

/// A value that runs between keys. Equal times make a jump.
struct Track {
    std::size_t width = 1;  ///< Numbers in each value.
    bool spherical = false; ///< Values are unit quaternions: x, y, z, w.
    std::vector<float> times{};
    std::vector<float> values{};

    [[nodiscard]] std::span<const float> key(std::size_t index) const {
        return std::span(values).subspan(index * width, width);
    }

    /// Which value a jump has.
    enum class Side { before, after };
    /// Appends the value at `time` to `out`.
    void sample(float time, Side side, std::vector<float>& out) const;
};

/// An interpolator's value by fraction. It has no keys if the node has too few values.
Track trackOf(const Node& interpolator);

/// No fewer than the keys that `composed` would give.
std::uint64_t composedKeyCount(const Track& fraction, const Track& curve);

/// `curve` fed with the value of `fraction`, over the times of `fraction`.
Track composed(const Track& fraction, const Track& curve);

/// Keys that `subdivided` puts in the place of one.
constexpr std::size_t kSubdivisions = 24;

/// The same track with more keys, for a function of it that is not linear.
Track subdivided(const Track& track);

} // namespace gnomon::vrml
