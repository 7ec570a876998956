#pragma once
#include <cmath>
#include <gnomon/scene.hpp>
#include <span>

namespace gnomon {

/// Larger than anything in a real scene, yet safe to hold in a float.
constexpr double kHugeValue = 1e30;

template <std::floating_point Number> bool isFinite(Number value) {
    return std::isfinite(value);
}
/// For glm's vectors, quaternions and matrices.
template <class Compound>
    requires requires { Compound::length(); }
bool isFinite(const Compound& value) {
    bool finite = true;
    for (int i = 0; i < Compound::length(); ++i) finite &= isFinite(value[i]);
    return finite;
}
template <class Element> bool isFinite(const std::vector<Element>& values) {
    bool finite = true;
    for (const Element& value : values) finite &= isFinite(value);
    return finite;
}

[[noreturn]] void throwNotFinite(const char* what);

/// Throws `UsageError` unless every number in `values` is finite. `what` is the sentence's subject.
template <class... Values> void requireFinite(const char* what, const Values&... values) {
    if (!(isFinite(values) && ...)) throwNotFinite(what);
}

/// The numbers behind a `Property`, and the range that each must stay in.
template <class Number> struct Field {
    std::span<Number> numbers;
    double low = 0.0;
    double high = kHugeValue;

    /// Stores the nearest values in range, and returns true if any changed.
    [[nodiscard]] bool assign(std::span<const double> values) const {
        bool differs = false;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const auto value = Number(glm::clamp(values[i], low, high));
            differs |= numbers[i] != value;
            numbers[i] = value;
        }
        return differs;
    }
};

/// Each is empty for a property of something else.
Field<float> fieldOf(Light& light, Property property);
Field<double> fieldOf(Camera& camera, Property property);
Field<float> fieldOf(Material& material, Property property);

/// `rotation` at unit length. Zero is no rotation.
glm::dquat unitRotation(const glm::dquat& rotation);

/// Each brings values into range, and throws `UsageError` for those that have no nearest good value.
Transform validated(Transform transform);
Light validated(Light light);
Camera validated(Camera camera);
Material validated(Material material);
Atmosphere validated(Atmosphere atmosphere);

} // namespace gnomon
