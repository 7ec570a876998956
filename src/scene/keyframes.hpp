#pragma once
#include <gnomon/animation.hpp>
#include <span>

namespace gnomon {

/// True if the target is `Channel::material`, not `Channel::node`.
inline bool drivesMaterial(const Channel& channel) {
    return channel.property >= Property::baseColor;
}

/// Throws `UsageError` unless the keys are finite, in order, and of the size that the property needs.
void checkKeys(const Channel& channel);

/// The numbers in one value of a checked channel.
std::size_t valueWidth(const Channel& channel);

/// The time on an animation's own channels at a scene time. Each round of a loop includes its end.
double channelTime(const Animation& animation, double sceneSeconds);

/// Writes the channel's value at `seconds`, which is `valueWidth` numbers. A rotation is not normalised.
/// Between equal keys the result is exactly their value.
void sampleChannel(const Channel& channel, double seconds, std::span<double> out);

} // namespace gnomon
