#include "scene/axes.hpp"

#include <glm/gtc/quaternion.hpp>

namespace gnomon {

std::optional<glm::dvec3> direction(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    if (length > 0.0 && std::isfinite(length)) return vector / length;
    return std::nullopt;
}

glm::dmat3 rigidAxes(const glm::dmat3& axes) {
    const glm::dvec3 none(0.0);
    const glm::dvec3 givenX = direction(axes[0]).value_or(none);
    const glm::dvec3 givenY = direction(axes[1]).value_or(none);
    const auto across = [](const glm::dvec3& unit) {
        return glm::cross(std::abs(unit.y) < 0.9 ? glm::dvec3(0.0, 1.0, 0.0) : glm::dvec3(0.0, 0.0, -1.0), unit);
    };
    const auto firstSound = [](std::initializer_list<glm::dvec3> candidates) {
        for (const glm::dvec3& candidate : candidates) {
            if (glm::length(candidate) > 1e-7) return glm::normalize(candidate);
        }
        return glm::dvec3(0.0, 0.0, 1.0);
    };
    const glm::dvec3 z =
        firstSound({direction(axes[2]).value_or(none), glm::cross(givenX, givenY), -across(givenX), -across(givenY)});
    const glm::dvec3 x = firstSound({glm::cross(givenY, z), givenX - z * glm::dot(givenX, z), across(z)});
    return {x, glm::cross(z, x), z};
}

Transform decompose(const glm::dmat4& matrix) {
    const glm::dmat3 given(matrix);
    const glm::dmat3 rigid = rigidAxes(given);
    return {.translation = matrix[3],
            .rotation = glm::normalize(glm::quat_cast(rigid)),
            .scale = {glm::dot(rigid[0], given[0]), glm::dot(rigid[1], given[1]), glm::dot(rigid[2], given[2])}};
}

} // namespace gnomon
