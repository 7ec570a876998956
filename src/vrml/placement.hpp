#pragma once
#include "vrml/stage.hpp"

namespace gnomon::vrml {

/// The shortest turn from one direction to another. Nothing turns to a zero vector.
glm::dquat turnBetween(const glm::dvec3& from, const glm::dvec3& to);

/// Parent from node, for the Transform of either language.
glm::dmat4 transformMatrix(const Node& transform, std::string_view scaleField);

/// The matrix of a MatrixTransform of either language.
glm::dmat4 givenMatrix(const Node& matrixTransform);

/// Makes `outer` act as a Transform node, and returns the node that its children go under. That is `outer` itself
/// unless the Transform is animated and has a center or a scaleOrientation.
NodeId placeTransform(const Node& transform, NodeId outer, Stage& stage);

/// Metres for each of a node's own units.
double worldScale(const Scene& scene, NodeId node);

} // namespace gnomon::vrml
