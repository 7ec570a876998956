#include "vrml/track.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace gnomon::vrml {
namespace {

template <int kWidth> void appendTo(std::vector<float>& list, const glm::vec<kWidth, float>& vector) {
    for (int i = 0; i < kWidth; ++i) list.push_back(vector[i]);
}

void appendMix(const Track& track, std::size_t from, std::size_t to, double share, std::vector<float>& out) {
    const std::span<const float> a = track.key(from);
    const std::span<const float> b = track.key(to);
    if (track.spherical) {
        const glm::quat q =
            glm::slerp(glm::quat(a[3], a[0], a[1], a[2]), glm::quat(b[3], b[0], b[1], b[2]), float(share));
        appendTo(out, glm::vec4(q.x, q.y, q.z, q.w));
    } else {
        for (std::size_t i = 0; i < track.width; ++i)
            out.push_back(float(std::lerp(double(a[i]), double(b[i]), share)));
    }
}

/// Hue runs from 0 to 6.
glm::vec3 hsvFromRgb(const glm::vec3& rgb) {
    const float value = std::max({rgb.r, rgb.g, rgb.b});
    const float chroma = value - std::min({rgb.r, rgb.g, rgb.b});
    if (chroma == 0.0f) return {0.0f, 0.0f, value};
    int top = 0;
    while (rgb[top] != value) ++top;
    return {2.0f * float(top) + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma, chroma / value, value};
}

glm::vec3 rgbFromHsv(const glm::vec3& hsv) {
    const glm::vec3 pure = glm::clamp(glm::abs(glm::mod(hsv.x + glm::vec3(0, 4, 2), 6.0f) - 3.0f) - 1.0f, 0.0f, 1.0f);
    return hsv.z * glm::mix(glm::vec3(1.0f), pure, hsv.y);
}

// Hue takes the shorter way round. Grey has no hue of its own, and black no saturation.
glm::vec3 mixInHsv(const glm::vec3& from, const glm::vec3& to, float share) {
    glm::vec3 a = hsvFromRgb(glm::clamp(from, 0.0f, 1.0f));
    glm::vec3 b = hsvFromRgb(glm::clamp(to, 0.0f, 1.0f));
    if (a.y == 0.0f) a.x = b.x;
    if (b.y == 0.0f) b.x = a.x;
    if (a.z == 0.0f) a.y = b.y;
    if (b.z == 0.0f) b.y = a.y;
    b.x = a.x + std::remainder(b.x - a.x, 6.0f);
    return rgbFromHsv(glm::mix(a, b, share));
}

template <class AppendMix> Track subdividedBy(const Track& track, AppendMix append) {
    Track fine{track.width, track.spherical};
    for (std::size_t from = 0; from < track.times.size(); ++from) {
        const std::size_t to = std::min(from + 1, track.times.size() - 1);
        const std::size_t steps = track.times[to] > track.times[from] ? kSubdivisions : 1;
        for (std::size_t step = 0; step < steps; ++step) {
            const double share = double(step) / double(steps);
            fine.times.push_back(float(std::lerp(double(track.times[from]), double(track.times[to]), share)));
            append(from, to, share, fine.values);
        }
    }
    return fine;
}

/// The keys of `curve` that lie strictly between two fractions: the first, and one past the last.
std::pair<std::size_t, std::size_t> keysBetween(const Track& curve, float a, float b) {
    const auto first = std::ranges::upper_bound(curve.times, std::min(a, b));
    const auto last = std::lower_bound(first, curve.times.end(), std::max(a, b));
    return {first - curve.times.begin(), last - curve.times.begin()};
}

void dropRepeatedKey(Track& track) {
    const std::size_t count = track.times.size();
    if (count < 2 || track.times[count - 1] != track.times[count - 2]) return;
    if (!std::ranges::equal(track.key(count - 1), track.key(count - 2))) return;
    track.times.pop_back();
    track.values.resize(track.values.size() - track.width);
}

} // namespace

void Track::sample(float time, Side side, std::vector<float>& out) const {
    const auto found =
        side == Side::before ? std::ranges::lower_bound(times, time) : std::ranges::upper_bound(times, time);
    const auto next = std::size_t(found - times.begin());
    const std::size_t from = std::max<std::size_t>(next, 1) - 1;
    const std::size_t to = std::min(next, times.size() - 1);
    appendMix(*this, from, to, from == to ? 0.0 : (double(time) - times[from]) / (double(times[to]) - times[from]),
              out);
}

Track trackOf(const Node& interpolator) {
    const std::span<const float> keys = interpolator.floats("key");
    const std::span<const float> values = interpolator.floats("keyValue");
    Track track{std::size_t(interpolator.type->field("keyValue")->type.width),
                interpolator.is("OrientationInterpolator")};
    if (interpolator.is("CoordinateInterpolator") || interpolator.is("NormalInterpolator")) {
        track.width *= std::max<std::size_t>(values.size() / 3 / std::max<std::size_t>(keys.size(), 1), 1);
    }
    for (std::size_t i = 0; i < std::min(keys.size(), values.size() / track.width); ++i) {
        track.times.push_back(i == 0 ? keys[0] : std::max(keys[i], track.times.back()));
        if (track.spherical) {
            const glm::dquat q = quaternion(vec4At(values, i));
            appendTo(track.values, glm::vec4(q.x, q.y, q.z, q.w));
        }
    }
    if (!track.spherical)
        track.values.assign(values.begin(), values.begin() + std::ptrdiff_t(track.times.size() * track.width));
    if (!interpolator.is("ColorInterpolator")) return track;
    return subdividedBy(track, [&](std::size_t from, std::size_t to, double share, std::vector<float>& out) {
        appendTo(out, mixInHsv(vec3At(track.values, from), vec3At(track.values, to), float(share)));
    });
}

std::uint64_t composedKeyCount(const Track& fraction, const Track& curve) {
    std::uint64_t count = 0;
    for (std::size_t i = 0; i + 1 < fraction.times.size(); ++i) {
        const auto [first, last] = keysBetween(curve, fraction.values[i], fraction.values[i + 1]);
        count += 2 + last - first;
    }
    return count;
}

Track composed(const Track& fraction, const Track& curve) {
    using enum Track::Side;
    Track result{curve.width, curve.spherical};
    const auto addSample = [&](float time, float at, Track::Side side) {
        result.times.push_back(time);
        curve.sample(at, side, result.values);
    };
    for (std::size_t i = 0; i + 1 < fraction.times.size(); ++i) {
        const float from = fraction.values[i];
        const float to = fraction.values[i + 1];
        addSample(fraction.times[i], from, to >= from ? after : before);
        dropRepeatedKey(result);
        const auto [first, last] = keysBetween(curve, from, to);
        for (std::size_t passed = 0; passed < last - first; ++passed) {
            const std::size_t key = to > from ? first + passed : last - 1 - passed;
            const double share = (double(curve.times[key]) - from) / (double(to) - from);
            result.times.push_back(float(std::lerp(double(fraction.times[i]), double(fraction.times[i + 1]), share)));
            appendMix(curve, key, key, 0.0, result.values);
        }
        addSample(fraction.times[i + 1], to, to > from ? before : after);
    }
    return result;
}

Track subdivided(const Track& track) {
    return subdividedBy(track, [&](std::size_t from, std::size_t to, double share, std::vector<float>& out) {
        appendMix(track, from, to, share, out);
    });
}

} // namespace gnomon::vrml
