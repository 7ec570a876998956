#pragma once
#include <glm/mat3x3.hpp>
#include <gnomon/transform.hpp>
#include <optional>

namespace gnomon {

/// `vector` at unit length, unless it is zero or not finite.
std::optional<glm::dvec3> direction(const glm::dvec3& vector);

/// A rotation with the Z direction of `axes` and, as nearly as it can, their Y. Axes that have
/// collapsed are rebuilt from the others.
glm::dmat3 rigidAxes(const glm::dmat3& axes);

/// `matrix` without its shear. A mirror becomes a negative X scale.
Transform decompose(const glm::dmat4& matrix);

} // namespace gnomon
