#pragma once
#include "app/options.hpp"

#include <gnomon/load.hpp>

namespace gnomon::app {

/// How scene files are loaded and posed.
struct SceneOptions {
    LoadOptions load;
    std::vector<std::string> hidden;
    std::optional<double> time;

    void declare(Options& options);
};

/// Files that make one scene.
struct LoadedScene {
    Scene scene;
    std::vector<std::filesystem::path> files; ///< All that were read, textures included.
    std::vector<std::string> scenes;          ///< What --scene may choose from.
    std::vector<std::string> variants;        ///< What --variant may choose from.
};

/// Loads `files` into one scene, hides nodes, and poses it. The first file is the one that --scene, --variant and
/// a named --animation choose from. Needs no GL context, so it may run on any thread.
LoadedScene loadScenes(std::span<const std::filesystem::path> files, const SceneOptions& options);

} // namespace gnomon::app
