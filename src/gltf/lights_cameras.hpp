#pragma once
#include "gltf/document.hpp"

#include <gnomon/scene.hpp>

namespace gnomon::gltf {

/// The index of a node's light, or -1.
int lightIndex(const tinygltf::Node& node);

/// The light on a node that has one. The node's `extras` overrule the light's. `parent` may be -1.
Light lightOf(const tinygltf::Model& model, int node, int parent, LoadContext& context);

/// One of the document's cameras.
Camera cameraOf(const tinygltf::Model& model, int index, LoadContext& context);

/// A node's visibility, and the shadow fields in its `extras` and its mesh's.
NodeFlags flagsOf(const tinygltf::Model& model, int node, LoadContext& context);

} // namespace gnomon::gltf
