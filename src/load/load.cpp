#include "assets/files.hpp"
#include "assets/load_context.hpp"
#include "gltf/load_gltf.hpp"
#include "vrml/load_vrml.hpp"

#include <gnomon/error.hpp>
#include <gnomon/load.hpp>
#include <new>

namespace gnomon {
namespace {

void addFile(Scene& scene, NodeId root, LoadContext& context) {
    const std::string name = context.file().string();
    try {
        std::string bytes = readSceneFile(context.file(), context);
        if (isGltf(bytes)) {
            loadGltf(bytes, scene, root, context);
        } else if (isVrml(bytes, context.file())) {
            loadVrml(std::move(bytes), scene, root, context);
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
    const NodeId root = scene.addNode({}, options.parent, path.filename().string());
    try {
        context.progress(0.0f);
        addFile(scene, root, context);
        context.progress(1.0f);
    } catch (...) {
        scene.remove(root);
        throw;
    }
    scene.setTime(scene.time());
    return {root, context.files()};
}

} // namespace gnomon
