#pragma once
#include <glm/gtc/quaternion.hpp>
#include <gnomon/error.hpp>
#include <gnomon/scene.hpp>
#include <gtest/gtest.h>
#include <numbers>
#include <random>

namespace gnomon {

constexpr double kPi = std::numbers::pi;
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

template <int Count, class Number>
testing::AssertionResult near(const glm::vec<Count, Number>& a, const glm::vec<Count, Number>& b,
                              double within = 1e-6) {
    if (glm::distance(a, b) <= within) return testing::AssertionSuccess();
    auto failure = testing::AssertionFailure();
    for (int i = 0; i < Count; ++i) failure << " [" << a[i] << " against " << b[i] << "]";
    return failure;
}

inline testing::AssertionResult near(const glm::dmat4& a, const glm::dmat4& b, double within = 1e-9) {
    for (int column = 0; column < 4; ++column) {
        if (auto same = near(a[column], b[column], within); !same) return same << " in column " << column;
    }
    return testing::AssertionSuccess();
}

inline Transform at(double x, double y, double z) {
    return {.translation = {x, y, z}};
}

inline glm::dvec3 positionOf(const Scene& scene, NodeId node) {
    return scene.worldMatrix(node)[3];
}

/// Seeded random choices.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int below(std::size_t count) { return int(engine_() % count); }
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
    glm::dvec3 vector(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }
    Transform transform() {
        return {vector(-3.0, 3.0), glm::angleAxis(between(-3.0, 3.0), glm::normalize(vector(-1.0, 1.0))),
                vector(0.6, 1.5) * glm::dvec3(below(5) == 0 ? -1.0 : 1.0, 1.0, 1.0)};
    }

private:
    std::mt19937 engine_;
};

} // namespace gnomon
