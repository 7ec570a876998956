#include "gltf/texture_motion.hpp"

#include "scene/keyframes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gnomon::gltf {
namespace {

// A matrix is linear in offset and scale but not in angle, so turns and splines are cut into straight pieces.
// With this many, a full turn between two keys is out by about a thousandth of the texture.
constexpr int kPiecesPerCurve = 64;
static_assert((kPiecesPerCurve + 1) * 7 * sizeof(float) <= kBakedBytesPerKey);

template <std::size_t kWidth> void sampleInto(float* values, const Channel& curve, float time) {
    if (curve.times.empty()) return;
    std::array<double, kWidth> sampled{};
    sampleChannel(curve, time, sampled);
    std::ranges::transform(sampled, values, [](double value) { return float(value); });
}

void addKey(Channel& baked, const TextureMotion& motion, float time) {
    UvTransform now = motion.rest;
    sampleInto<2>(&now.offset.x, motion.offset, time);
    sampleInto<1>(&now.rotation, motion.rotation, time);
    sampleInto<2>(&now.scale.x, motion.scale, time);
    const glm::mat3 matrix = now.matrix();
    baked.times.push_back(time);
    for (int column = 0; column < 3; ++column)
        baked.values.insert(baked.values.end(), {matrix[column].x, matrix[column].y});
}

} // namespace

Channel bake(const TextureMotion& motion) {
    std::vector<float> times;
    bool curved = !motion.rotation.times.empty();
    for (const Channel* curve : {&motion.offset, &motion.rotation, &motion.scale}) {
        times.insert(times.end(), curve->times.begin(), curve->times.end());
        curved = curved || curve->interpolation == Interpolation::cubic;
    }
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());

    Channel baked{.property = Property::textureTransform};
    const int pieces = curved ? kPiecesPerCurve : 1;
    for (std::size_t key = 0; key + 1 < times.size(); ++key) {
        // A key just before the next keeps a step a step.
        const float end = std::nextafter(times[key + 1], -std::numeric_limits<float>::infinity());
        for (int piece = 0; piece <= pieces; ++piece)
            addKey(baked, motion, std::lerp(times[key], end, float(piece) / float(pieces)));
    }
    addKey(baked, motion, times.back());
    return baked;
}

} // namespace gnomon::gltf
