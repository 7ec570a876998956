#include "app/scene_options.hpp"

#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

void declareLimits(Options& options, Limits& limits) {
    options.group("Limits");
    options.limit("--max-file-bytes", limits.fileBytes, "Of each file read.");
    options.limit("--max-decompressed-bytes", limits.decompressedBytes, "All that gzip, Draco and meshopt expand to.");
    options.limit("--max-nesting", limits.nesting, "Levels of nodes, JSON, PROTOs and Inlines.");
    options.limit("--max-nodes", limits.nodes, "After USE, PROTO, Inline and instancing are expanded.");
    options.limit("--max-vertices", limits.vertices, "Over all meshes.");
    options.limit("--max-image-pixels", limits.imagePixels, "Over all textures.");
    options.limit("--max-lights", limits.lights, "In one file.");
    options.limit("--max-output-pixels", limits.outputPixels, "Of one picture.");
}

/// Names need not be unique, so it hides them all. Returns false if there is none.
bool hideNodes(Scene& scene, const std::string& name) {
    bool found = false;
    scene.traverse([&](NodeId node) {
        if (scene.name(node) != name) return;
        NodeFlags flags = scene.flags(node);
        flags.visible = false;
        scene.setFlags(node, flags);
        found = true;
    });
    return found;
}

LoadOptions forLaterFiles(LoadOptions load) {
    load.scene.clear();
    load.variant.clear();
    if (load.animation != "all" && load.animation != "none") load.animation.clear();
    return load;
}

} // namespace

void SceneOptions::declare(Options& options) {
    options.group("Scene");
    options.number("--time", "SECONDS", time, {}, "Poses the animations. Default: 0.");
    options.orVariable("GNOMON_TIME");
    options.text("--scene", "NAME", load.scene, "A glTF scene's index or name.");
    options.text("--animation", "NAME", load.animation, "A glTF animation's index or name, all, or none.");
    options.text("--variant", "NAME", load.variant, "A glTF material variant's index or name.");
    const auto hide = [this](std::string_view name) { return !hidden.emplace_back(name).empty(); };
    options.add({"--hide", "NAME", "Hides the nodes of that name. May be repeated.", hide, "a node's name"});
    options.path("--asset-root", "DIR", load.assetRoot, "Reads nothing outside this folder, links resolved.");
    options.flag("--strict", load.strict, "Turns warnings into failure.");
    declareLimits(options, load.limits);
}

LoadedScene loadScenes(std::span<const std::filesystem::path> files, const SceneOptions& options) {
    LoadedScene loaded;
    LoadOptions load = options.load;
    for (const std::filesystem::path& file : files) {
        const Loaded added = loadScene(loaded.scene, file, load);
        loaded.files.insert(loaded.files.end(), added.files.begin(), added.files.end());
        if (&file == &files.front()) {
            loaded.scenes = added.scenes;
            loaded.variants = added.variants;
        }
        load = forLaterFiles(load);
    }
    loaded.scene.setTime(options.time.value_or(0.0));
    for (const std::string& name : options.hidden) {
        if (!hideNodes(loaded.scene, name)) throw UsageError(fmt::format("--hide: no node is called \"{}\"", name));
    }
    return loaded;
}

} // namespace gnomon::app
