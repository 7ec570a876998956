#include "scene/keyframes.hpp"

#include "scene/valid.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <gnomon/error.hpp>

namespace gnomon {
namespace {

std::size_t valuesPerKey(const Channel& channel) {
    return channel.interpolation == Interpolation::cubic ? 3 : 1;
}

bool suitsProperty(std::size_t width, Property property) {
    switch (property) {
    case Property::morphWeights: return width > 0;
    case Property::baseColor: return width == 3 || width == 4;
    case Property::rotation: return width == 4;
    case Property::textureTransform: return width == 6;
    case Property::translation:
    case Property::scale:
    case Property::lightColor:
    case Property::emissive:
    case Property::specularColor:
    case Property::sheenColor:
    case Property::attenuationColor: return width == 3;
    default: return width == 1;
    }
}

using KeyValue = std::span<const float>;

void slerpKeys(KeyValue from, KeyValue to, double share, std::span<double> out) {
    const glm::dquat a = unitRotation({from[3], from[0], from[1], from[2]});
    const glm::dquat b = unitRotation({to[3], to[0], to[1], to[2]});
    const glm::dquat between = a == b || a == -b ? a : glm::slerp(a, b, share);
    std::ranges::copy(std::array{between.x, between.y, between.z, between.w}, out.begin());
}

} // namespace

void checkKeys(const Channel& channel) {
    requireFinite("an animation channel", channel.times, channel.values);
    if (channel.times.empty()) throw UsageError("an animation channel needs at least one key");
    if (!std::ranges::is_sorted(channel.times)) throw UsageError("an animation channel's times must not decrease");
    if (channel.values.size() % (channel.times.size() * valuesPerKey(channel)) != 0 ||
        !suitsProperty(valueWidth(channel), channel.property)) {
        throw UsageError("an animation channel has " + std::to_string(channel.values.size()) + " values for " +
                         std::to_string(channel.times.size()) + " keys, which does not suit its property");
    }
}

std::size_t valueWidth(const Channel& channel) {
    return channel.values.size() / (channel.times.size() * valuesPerKey(channel));
}

double channelTime(const Animation& animation, double sceneSeconds) {
    const double elapsed = glm::clamp(sceneSeconds - animation.start, 0.0, kHugeValue);
    // Keys are floats: a file's 0.7 s is a little less than the 0.7 that a user asks for.
    if (!animation.loop || animation.duration <= 0.0 || float(elapsed) <= float(animation.duration)) {
        return std::min(elapsed, animation.duration);
    }
    const double intoRound = std::fmod(elapsed, animation.duration);
    return intoRound == 0.0 ? animation.duration : intoRound;
}

void sampleChannel(const Channel& channel, double seconds, std::span<double> out) {
    const std::size_t width = out.size();
    const std::size_t stride = valuesPerKey(channel);
    // Part -1 of a cubic key is its in-tangent, and part 1 its out-tangent.
    const auto key = [&](std::size_t index, int part = 0) {
        return KeyValue(channel.values).subspan((index * stride + std::size_t(int(stride / 2) + part)) * width, width);
    };
    const auto& times = channel.times;
    const auto next = std::size_t(std::ranges::upper_bound(times, float(seconds)) - times.begin());
    const std::size_t last = std::max<std::size_t>(next, 1) - 1;
    const KeyValue from = key(last);
    if (next == 0 || next == times.size() || channel.interpolation == Interpolation::step) {
        std::ranges::copy(from, out.begin());
        return;
    }

    const KeyValue to = key(next);
    const double span = double(times[next]) - times[last];
    const double t = std::max((seconds - times[last]) / span, 0.0);
    if (channel.interpolation == Interpolation::cubic) {
        const KeyValue leaving = key(last, 1);
        const KeyValue arriving = key(next, -1);
        for (std::size_t i = 0; i < width; ++i) {
            out[i] = from[i] + t * t * (3.0 - 2.0 * t) * (double(to[i]) - from[i]) +
                     span * t * (1.0 - t) * ((1.0 - t) * leaving[i] - t * arriving[i]);
        }
    } else if (channel.property == Property::rotation) {
        slerpKeys(from, to, t, out);
    } else {
        for (std::size_t i = 0; i < width; ++i) out[i] = from[i] + t * (double(to[i]) - from[i]);
    }
}

} // namespace gnomon
