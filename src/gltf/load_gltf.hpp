#pragma once
#include "assets/load_context.hpp"

#include <gnomon/scene.hpp>
#include <string_view>

namespace gnomon {

/// True if `bytes` begin as a .gltf or .glb file does.
bool isGltf(std::string_view bytes);

/// Adds the file `context.file()`, whose content is `bytes`, below `loaded.root`, which owns its materials and
/// animations, and lists its scenes and variants in `loaded`. Throws `FileError`, or `UsageError` for a choice that
/// the file does not offer. The caller then removes the root.
void loadGltf(std::string_view bytes, Scene& scene, Loaded& loaded, LoadContext& context);

} // namespace gnomon
