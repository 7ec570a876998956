#pragma once
#include "gltf/materials.hpp"
#include "gltf/nodes.hpp"

#include <gnomon/animation.hpp>
#include <vector>

namespace gnomon::gltf {

/// The document's animations, in order, aimed at what was added to the scene. All are playing.
std::vector<Animation> readAnimations(const Document& document, const AddedNodes& nodes, const Materials& materials,
                                      Buffers& buffers, LoadContext& context);

/// Stops each animation that drives something which an earlier, playing one does. So the clips of a
/// character take turns, while those that Blender writes for separate objects play together.
void stopRivals(std::vector<Animation>& animations);

} // namespace gnomon::gltf
