#include "gltf/meshes.hpp"

#include "gltf/draco.hpp"
#include "gltf/faults.hpp"

#include <tbb/parallel_for.h>

namespace gnomon::gltf {
namespace {

// Less data than this is converted sooner than threads can start.
constexpr std::size_t kVerticesWorthThreads = 50'000;

/// The numbers that say what a source is made from.
std::vector<int> recipeOf(const MeshSource& source, int dracoView) {
    std::vector<int> recipe{int(source.mode), source.indices.index, int(source.morphTargets), dracoView};
    for (const Stream& stream : source.streams) {
        recipe.insert(recipe.end(), {int(stream.semantic), int(stream.set), stream.accessor.index, stream.dracoId});
    }
    return recipe;
}

const tinygltf::Value& dracoOf(const tinygltf::Primitive& primitive) {
    return find(primitive.extensions, "KHR_draco_mesh_compression");
}

} // namespace

Meshes::Meshes(const Document& document, Buffers& buffers, Materials& materials, LoadContext& context, int variant)
    : document_(document), buffers_(buffers), materials_(materials), context_(context), variant_(variant),
      used_(document.model.meshes.size()), parts_(document.model.meshes.size()) {}

int Meshes::materialOf(const tinygltf::Primitive& primitive) const {
    for (const tinygltf::Value& mapping : entries(find(primitive.extensions, "KHR_materials_variants/mappings"))) {
        for (const tinygltf::Value& variant : entries(find(mapping, "variants"))) {
            if (indexOf(variant) == variant_) return indexOf(find(mapping, "material"));
        }
    }
    return primitive.material;
}

MeshSource Meshes::describe(const tinygltf::Primitive& primitive, const UvSources& uvSources, std::string path) {
    MeshSource source{.path = std::move(path), .mode = Mode(primitive.mode), .morphTargets = primitive.targets.size()};
    const tinygltf::Value& draco = dracoOf(primitive);
    const auto add = [&](const std::map<std::string, int>& attributes, const std::string& name, Semantic semantic,
                         std::size_t set, std::size_t narrowest, std::size_t widest) {
        const auto found = attributes.find(name);
        if (found == attributes.end()) return;
        const int dracoId = semantic < Semantic::morphPosition ? indexOf(find(find(draco, "attributes"), name)) : -1;
        source.streams.push_back({semantic, set, buffers_.accessor(found->second, name, narrowest, widest), dracoId});
    };

    const std::map<std::string, int>& own = primitive.attributes;
    add(own, "POSITION", Semantic::position, 0, 3, 3);
    add(own, "NORMAL", Semantic::normal, 0, 3, 3);
    add(own, "TANGENT", Semantic::tangent, 0, 3, 4);
    add(own, "COLOR_0", Semantic::color, 0, 3, 4);
    for (std::size_t set = 0; set < uvSources.size(); ++set) {
        add(own, "TEXCOORD_" + std::to_string(uvSources.at(set)), Semantic::uv, set, 2, 4);
    }
    for (std::size_t set = 0;; ++set) {
        const std::string joints = "JOINTS_" + std::to_string(set);
        const std::string weights = "WEIGHTS_" + std::to_string(set);
        if (!own.contains(joints) || !own.contains(weights)) break;
        add(own, joints, Semantic::joints, set, 4, 4);
        add(own, weights, Semantic::weights, set, 4, 4);
    }
    for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
        add(primitive.targets[target], "POSITION", Semantic::morphPosition, target, 3, 3);
        add(primitive.targets[target], "NORMAL", Semantic::morphNormal, target, 3, 3);
        add(primitive.targets[target], "TANGENT", Semantic::morphTangent, target, 3, 4);
    }

    if (draco.IsObject()) {
        source.draco = buffers_.view(indexOf(find(draco, "bufferView")));
        if (source.draco.empty()) fail("{}: its Draco data is empty", source.path);
    } else if (primitive.indices >= 0) {
        source.indices = buffers_.accessor(primitive.indices, "indices", 1, 1);
        if (source.indices.component == Component::f32) {
            fail("accessors[{}].componentType: indices cannot be floats", primitive.indices);
        }
    }
    return source;
}

void Meshes::spend(const MeshSource& source) {
    std::uint64_t vertices = source.streams.front().accessor.count;
    std::uint64_t indices = source.indices.index < 0 ? vertices : source.indices.count;
    if (source.draco.empty()) {
        vertices = std::min(vertices, indices);
    } else {
        const DracoSize size = dracoSize(source);
        vertices = std::max(vertices, size.vertices);
        indices = size.triangles * 3;
    }
    context_.spend(Limit::vertices, vertices);
    const bool isList = source.mode == Mode::triangles || source.mode <= Mode::lines;
    std::uint64_t numbers = isList ? indices : indices * 3;
    for (const Stream& stream : source.streams) numbers += vertices * stream.accessor.width;
    if (source.draco.empty()) {
        buffers_.spendCopy(numbers * sizeof(float));
    } else {
        context_.spend(Limit::decompressedBytes, numbers * sizeof(float));
    }
}

void Meshes::use(int mesh) {
    if (entry(used_, mesh)) return;
    entry(used_, mesh) = true;
    const std::vector<tinygltf::Primitive>& primitives = entry(document_.model.meshes, mesh).primitives;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        const tinygltf::Primitive& primitive = primitives[i];
        if (!primitive.attributes.contains("POSITION")) continue; // The specification says to skip it.
        const int material = materialOf(primitive);
        MeshSource source =
            describe(primitive, materials_.use(material), fmt::format("meshes[{}].primitives[{}]", mesh, i));
        const auto [known, fresh] = sourceByRecipe_.try_emplace(
            recipeOf(source, indexOf(find(dracoOf(primitive), "bufferView"))), sources_.size());
        entry(parts_, mesh).push_back({known->second, material});
        if (!fresh) continue;
        spend(source);
        sources_.push_back(std::move(source));
    }
}

void Meshes::build() {
    std::size_t work = 0;
    for (const MeshSource& source : sources_) work += source.streams.front().accessor.count + source.draco.size();
    built_.resize(sources_.size());
    const auto buildOne = [&](std::size_t i) { built_[i] = buildMesh(std::move(sources_[i])); };
    if (work < kVerticesWorthThreads) {
        for (std::size_t i = 0; i < sources_.size(); ++i) buildOne(i);
    } else {
        tbb::parallel_for(std::size_t(0), sources_.size(), buildOne);
    }
    for (const BuiltMesh& mesh : built_) {
        for (const int accessor : mesh.repaired) {
            warn(context_, "accessors[{}]: holds numbers that are not finite, which are replaced", accessor);
        }
    }
}

std::vector<Shape> Meshes::shapes(int mesh) const {
    std::vector<Shape> shapes;
    for (const Part& part : entry(parts_, mesh)) {
        if (const Mesh& built = built_[part.source].mesh) shapes.push_back({built, materials_.id(part.material)});
    }
    return shapes;
}

std::size_t Meshes::jointsNeeded(int mesh) const {
    std::size_t needed = 0;
    for (const Part& part : entry(parts_, mesh)) needed = std::max(needed, built_[part.source].jointsNeeded);
    return needed;
}

} // namespace gnomon::gltf
