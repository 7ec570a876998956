#pragma once
#include "assets/load_context.hpp"

#include <gnomon/scene.hpp>
#include <string>
#include <string_view>

namespace gnomon {

/// True if `text` has a VRML header, or is not empty and comes from a file with a VRML ending.
bool isVrml(std::string_view text, const std::filesystem::path& path);

/// Builds the VRML97 or VRML 1.0 world in `text`, the content of `context.file()`, under `root`.
/// Throws `FileError`; what it has added by then is all below `root`, or owned by it.
void loadVrml(std::string text, Scene& scene, NodeId root, LoadContext& context);

} // namespace gnomon
