#pragma once
#include <gnomon/scene.hpp>

namespace gnomon {

/// The rotation, in the node's own space, by which VRML97 turns a billboard to a camera.
glm::dmat3 billboardTurn(const Billboard& billboard, const glm::dmat4& worldFromNode,
                         const glm::dmat4& worldFromCamera);

/// The index of the child that shows from `eye`, which is in world space.
std::size_t lodLevel(const Lod& lod, const glm::dmat4& worldFromNode, const glm::dvec3& eye);

} // namespace gnomon
