#pragma once
#include <filesystem>
#include <functional>
#include <gnomon/limits.hpp>
#include <gnomon/log.hpp>
#include <gnomon/scene.hpp>
#include <string>
#include <vector>

namespace gnomon {

/// Choices for `loadScene`. An unknown index or name throws `UsageError`, which lists what the file has.
struct LoadOptions {
    NodeId parent{};                       ///< Where the file's nodes go. Null is the root.
    std::string scene{};                   ///< glTF: an index or name. Empty is the file's default.
    std::string animation{};               ///< glTF: an index, a name, "all" or "none". Empty chooses.
    std::string variant{};                 ///< glTF: an index or name from KHR_materials_variants.
    std::filesystem::path assetRoot{};     ///< If set, nothing outside this folder is read, links resolved.
    Limits limits{};                       ///< What a file may ask for.
    bool strict = false;                   ///< A warning throws `FileError`.
    LogSink log = standardErrorLog();      ///< Receives warnings.
    std::function<void(float)> progress{}; ///< Called now and then with 0 to 1. It may throw to cancel.
};

/// What `loadScene` added.
struct Loaded {
    NodeId root;                              ///< Holds all of it. Remove this node to unload the file.
    std::vector<std::filesystem::path> files; ///< Every file that was read, the scene's own first.
    std::vector<std::string> scenes{};        ///< glTF: the names of its scenes, by index.
    std::vector<std::string> variants{};      ///< glTF: the names of its material variants, by index.
};

/// Adds a glTF 2.0, VRML97 or VRML 1.0 file, told apart by content, and poses it at the scene's time.
/// Throws `FileError`, leaving the scene unchanged.
Loaded loadScene(Scene& scene, const std::filesystem::path& path, const LoadOptions& options = {});

} // namespace gnomon
