#include "gltf/document.hpp"

#include "gltf/check_json.hpp"
#include "gltf/faults.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstring>
#include <tbb/parallel_for.h>
#include <utility>

namespace gnomon::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's binary data is read in place");

constexpr auto kKnownExtensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
});

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (bytes.size() < offset + sizeof word) fail("the .glb file is cut short");
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

Chunks splitGlb(std::string_view bytes) {
    constexpr std::size_t kFileHeader = 12;
    constexpr std::size_t kChunkHeader = 8;
    if (wordAt(bytes, 4) != 2) fail("it is a version {} .glb file; only glTF 2.0 is supported", wordAt(bytes, 4));
    const std::size_t stated = wordAt(bytes, 8);
    if (stated > bytes.size()) fail("the .glb file is cut short: it has {} of its {} bytes", bytes.size(), stated);
    Chunks chunks;
    // Some exporters leave the headers out of the stated length, so the chunks' own lengths decide.
    for (std::size_t at = kFileHeader; at + kChunkHeader <= stated;) {
        const std::size_t length = wordAt(bytes, at);
        const std::string_view type = bytes.substr(at + 4, 4);
        const std::string_view content = bytes.substr(at + kChunkHeader, length);
        if (content.size() < length) fail("the .glb chunk at byte {} runs past the end of the file", at);
        if (type == "JSON" && chunks.json.empty()) chunks.json = content;
        if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = content;
        at += kChunkHeader + length;
    }
    if (chunks.json.empty()) fail("the .glb file has no JSON chunk");
    return chunks;
}

tinygltf::Model parsePiece(const std::string& json) {
    if (json.size() > UINT_MAX) fail("an entry in the JSON is longer than 4 GiB");
    tinygltf::Model model;
    std::string errors;
    std::string warnings;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &errors, &warnings, json.data(), unsigned(json.size()), "",
                                                  tinygltf::NO_REQUIRE)) {
        fail("tinygltf refuses what passed our checks: {}", errors.substr(0, errors.find('\n')));
    }
    return model;
}

template <class Entry>
void joinLists(std::vector<tinygltf::Model>& parts, std::vector<Entry> tinygltf::Model::* list,
               tinygltf::Model& whole) {
    std::size_t size = 0;
    for (const tinygltf::Model& part : parts) size += (part.*list).size();
    (whole.*list).reserve(size);
    for (tinygltf::Model& part : parts) {
        std::vector<Entry> taken = std::move(part.*list);
        std::ranges::move(taken, std::back_inserter(whole.*list));
    }
}

tinygltf::Model parsePieces(std::vector<std::string> pieces) {
    using tinygltf::Model;
    if (pieces.size() == 1) return parsePiece(pieces.front());
    std::vector<Model> parts(pieces.size());
    tbb::parallel_for(std::size_t(0), pieces.size(),
                      [&](std::size_t i) { parts[i] = parsePiece(std::exchange(pieces[i], {})); });

    Model whole;
    whole.extras = std::move(parts.back().extras); // What was set aside comes last.
    for (Model& part : parts) {
        if (part.asset != Model().asset) whole.asset = std::move(part.asset);
        whole.defaultScene = std::max(whole.defaultScene, part.defaultScene);
        whole.extensions.merge(part.extensions);
    }
    const auto join = [&](auto... lists) { (joinLists(parts, lists, whole), ...); };
    join(&Model::accessors, &Model::animations, &Model::bufferViews, &Model::materials, &Model::meshes, &Model::nodes,
         &Model::textures, &Model::skins, &Model::samplers, &Model::cameras, &Model::scenes, &Model::lights,
         &Model::extensionsUsed, &Model::extensionsRequired);
    return whole;
}

std::vector<Source> sourcesOf(const tinygltf::Value& list, std::vector<std::string>& uris) {
    std::vector<Source> sources;
    for (const tinygltf::Value& source : entries(list)) {
        const int uri = indexOf(find(source, "uri"));
        sources.push_back({.uri = uri < 0 ? "" : std::move(entry(uris, uri)),
                           .byteLength = sizeOf(find(source, "byteLength")),
                           .view = indexOf(find(source, "bufferView"))});
    }
    return sources;
}

/// Puts back what the schema set aside in `extras`.
void restoreAsides(Document& document, std::vector<std::string>& uris) {
    tinygltf::Model& model = document.model;
    document.buffers = sourcesOf(find(model.extras, "buffers"), uris);
    document.images = sourcesOf(find(model.extras, "images"), uris);
    for (tinygltf::BufferView& view : model.bufferViews) view.byteStride = sizeOf(find(view.extras, "byteStride"));
    for (tinygltf::Mesh& mesh : model.meshes) {
        for (tinygltf::Primitive& primitive : mesh.primitives) {
            primitive.indices = indexOf(find(primitive.extras, "indices"));
        }
    }
}

void checkFeatures(const tinygltf::Model& model, LoadContext& context) {
    const tinygltf::Asset& asset = model.asset;
    if (!asset.version.starts_with('2')) fail("asset.version: it is glTF {:.20}; only 2.0 is supported", asset.version);
    if (asset.minVersion > "2.0")
        fail("asset.minVersion: it needs glTF {:.20}; only 2.0 is supported", asset.minVersion);
    const auto known = [](const std::string& name) { return std::ranges::count(kKnownExtensions, name) > 0; };
    for (const std::string& name : model.extensionsRequired) {
        if (!known(name)) fail("extensionsRequired: {:.80} is not supported", name);
    }
    for (const std::string& name : model.extensionsUsed) {
        if (!known(name)) warn(context, "extensionsUsed: {:.80} is not supported, and is ignored", name);
    }
}

} // namespace

Document parseDocument(std::string_view bytes, LoadContext& context) {
    const Chunks chunks = bytes.starts_with("glTF") ? splitGlb(bytes) : Chunks{.json = bytes};
    CheckedJson checked = checkJson(chunks.json, context);
    context.progress(0.1f);
    Document document{.model = parsePieces(std::move(checked.pieces)), .binaryChunk = chunks.binary};
    checkFeatures(document.model, context);
    restoreAsides(document, checked.uris);
    return document;
}

const tinygltf::Value& find(const tinygltf::ExtensionMap& from, std::string_view path) {
    static const tinygltf::Value kNull;
    if (from.empty()) return kNull;
    const std::size_t slash = path.find('/');
    const auto found = from.find(std::string(path.substr(0, slash)));
    if (found == from.end()) return kNull;
    return slash == std::string_view::npos ? found->second : find(found->second, path.substr(slash + 1));
}

const tinygltf::Value& find(const tinygltf::Value& from, std::string_view path) {
    return find(from.Get<tinygltf::Value::Object>(), path);
}

} // namespace gnomon::gltf
