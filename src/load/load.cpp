#include "assets/files.hpp"
#include "assets/load_context.hpp"
#include "gltf/load_gltf.hpp"
#include "vrml/load_vrml.hpp"

#include <gnomon/error.hpp>
#include <gnomon/load.hpp>
#include <new>

namespace gnomon {
namespace {

void addFile(Scene& scene, Loaded& loaded, LoadContext& context) {
    const std::string name = context.file().string();
    try {
        std::string bytes = readSceneFile(context.file(), context);
        if (isGltf(bytes)) {
            loadGltf(bytes, scene, loaded, context);
        } else if (isVrml(bytes, context.file())) {
            loadVrml(std::move(bytes), scene, loaded.root, context);
        } else {
            throw FileError(name + (bytes.empty() ? ": the file is empty" : ": not a glTF or VRML file"));
        }
    } catch (const std::bad_alloc&) {
        throw FileError(name + ": there is not enough memory to load it");
    }
}

} // namespace

Loaded loadScene(Scene& scene, const std::filesystem::path& path, const LoadOptions& options) {
    LoadContext context(path, options);
    Loaded loaded{.root = scene.addNode({}, options.parent, path.filename().string())};
    try {
        context.progress(0.0f);
        addFile(scene, loaded, context);
        context.progress(1.0f);
    } catch (...) {
        scene.remove(loaded.root);
        throw;
    }
    scene.setTime(scene.time());
    loaded.files = context.files();
    return loaded;
}

} // namespace gnomon
