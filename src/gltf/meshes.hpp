#pragma once
#include "gltf/buffers.hpp"
#include "gltf/materials.hpp"
#include "gltf/mesh_build.hpp"

#include <gnomon/scene.hpp>
#include <map>
#include <vector>

namespace gnomon::gltf {

/// Converts the meshes that are used. Primitives that are made from the same accessors share one `Mesh`.
class Meshes {
public:
    /// `variant` is an index into KHR_materials_variants, or -1.
    Meshes(const Document& document, Buffers& buffers, Materials& materials, LoadContext& context, int variant);

    /// Marks a mesh and its materials as used, and spends its size from the limits. Nothing is built yet.
    void use(int mesh);
    /// Builds them all, in parallel.
    void build();

    /// After `build` and `Materials::addTo`: what a node with this mesh draws.
    [[nodiscard]] std::vector<Shape> shapes(int mesh) const;
    /// After `build`: how many joints a skin for this mesh must have. 0 if nothing in it follows joints.
    [[nodiscard]] std::size_t jointsNeeded(int mesh) const;

private:
    struct Part {
        std::size_t source;
        int material;
    };

    [[nodiscard]] int materialOf(const tinygltf::Primitive& primitive) const;
    MeshSource describe(const tinygltf::Primitive& primitive, const UvSources& uvSources, std::string path);
    void spend(const MeshSource& source);

    const Document& document_;
    Buffers& buffers_;
    Materials& materials_;
    LoadContext& context_;
    int variant_;
    std::vector<bool> used_;
    std::vector<std::vector<Part>> parts_;
    std::map<std::vector<int>, std::size_t> sourceByRecipe_;
    std::vector<MeshSource> sources_;
    std::vector<BuiltMesh> built_;
};

} // namespace gnomon::gltf
