#include "gltf/load_gltf.hpp"

#include "core/text.hpp"
#include "gltf/animations.hpp"
#include "gltf/faults.hpp"

#include <algorithm>

namespace gnomon::gltf {
namespace {

/// The place in `names` that `wanted`, a name or an index, stands for; -1 if it is empty.
int choose(const std::string& wanted, const std::vector<std::string>& names, std::string_view what,
           const LoadContext& context) {
    if (wanted.empty()) return -1;
    const std::optional<std::size_t> index = parseNumber<std::size_t>(wanted);
    if (index && *index < names.size()) return int(*index);
    if (const auto found = std::ranges::find(names, wanted); found != names.end()) return int(found - names.begin());

    constexpr std::size_t kMostListed = 20;
    std::string offered = names.empty() ? "none" : "";
    for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i) {
        offered += fmt::format("{}{} \"{:.80}\"", i > 0 ? ", " : "", i, names[i]);
    }
    if (names.size() > kMostListed) offered += fmt::format(" and {} more", names.size() - kMostListed);
    throw UsageError(fmt::format("{} has no {} \"{}\"; it has {}", context.file().string(), what, wanted, offered));
}

template <class List> std::vector<std::string> namesIn(const List& list) {
    std::vector<std::string> names(list.size());
    std::ranges::transform(list, names.begin(), &List::value_type::name);
    return names;
}

std::vector<std::string> variantNames(const tinygltf::Model& model) {
    std::vector<std::string> names;
    for (const tinygltf::Value& variant : entries(find(model.extensions, "KHR_materials_variants/variants"))) {
        names.push_back(find(variant, "name").Get<std::string>());
    }
    return names;
}

void addAnimations(std::vector<Animation> animations, Scene& scene, NodeId root, const LoadContext& context) {
    const std::string& wanted = context.options().animation;
    if (wanted.empty()) {
        stopRivals(animations);
    } else if (wanted != "all") {
        const int chosen = wanted == "none" ? -1 : choose(wanted, namesIn(animations), "animation", context);
        for (int i = 0; i < std::ssize(animations); ++i) entry(animations, i).playing = i == chosen;
    }
    for (Animation& animation : animations) scene.addAnimation(std::move(animation), root);
}

void addDocument(const Document& document, Scene& scene, Loaded& loaded, LoadContext& context) {
    const tinygltf::Model& model = document.model;
    const NodeId root = loaded.root;
    loaded.scenes = namesIn(model.scenes);
    loaded.variants = variantNames(model);
    const int variant = choose(context.options().variant, loaded.variants, "variant", context);
    int shown = choose(context.options().scene, loaded.scenes, "scene", context);
    if (shown < 0 && !model.scenes.empty()) shown = std::max(model.defaultScene, 0);

    // All that the scene asks for is counted against the limits before any of it is built.
    Buffers buffers(document, context);
    Materials materials(document, buffers, context);
    Meshes meshes(document, buffers, materials, context, variant);
    Nodes nodes(document, checkTree(model, shown, context), buffers, meshes, context);
    context.progress(0.3f);
    materials.addTo(scene, root);
    context.progress(0.6f);
    meshes.build();
    context.progress(0.8f);
    const AddedNodes added = nodes.addTo(scene, root);
    context.progress(0.9f);
    addAnimations(readAnimations(document, added, materials, buffers, context), scene, root, context);
}

} // namespace
} // namespace gnomon::gltf

namespace gnomon {

bool isGltf(std::string_view bytes) {
    return bytes.starts_with("glTF") || trimmed(bytes).starts_with('{');
}

void loadGltf(std::string_view bytes, Scene& scene, Loaded& loaded, LoadContext& context) {
    try {
        gltf::addDocument(gltf::parseDocument(bytes, context), scene, loaded, context);
    } catch (const gltf::Malformed& fault) {
        throw FileError(context.file().string() + ": " + fault.what());
    }
}

} // namespace gnomon
