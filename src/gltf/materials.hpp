#pragma once
#include "gltf/buffers.hpp"
#include "gltf/document.hpp"

#include <array>
#include <gnomon/scene.hpp>
#include <map>

namespace gnomon::gltf {

/// For each of a mesh's UV sets, the n of the TEXCOORD_n that fills it.
using UvSources = std::array<std::uint32_t, kMaxUvSets>;

/// The parts of KHR_texture_transform.
struct UvTransform {
    glm::vec2 offset{0.0f};
    float rotation = 0.0f; ///< Radians.
    glm::vec2 scale{1.0f};

    [[nodiscard]] glm::mat3 matrix() const;
};

/// Converts the materials that are used, and decodes only their images. Index -1 is glTF's default material.
class Materials {
public:
    Materials(const Document& document, Buffers& buffers, LoadContext& context);

    /// Marks a material as used, and says which UV sets its meshes must have.
    const UvSources& use(int index);
    /// Decodes the images, and adds the used materials to the scene.
    void addTo(Scene& scene, NodeId owner);
    /// After `addTo`: a material's handle, or null if it is not used.
    [[nodiscard]] MaterialId id(int index) const;
    /// The transform of one of a used material's textures, or null if it has no such texture.
    [[nodiscard]] const UvTransform* uvTransform(int index, TextureSlot slot) const;

private:
    struct TextureUse {
        int image = -1;
        std::uint32_t texCoord = 0;
        Sampler sampler{};
        UvTransform transform{};
    };
    struct Used {
        std::map<TextureSlot, TextureUse> textures{};
        UvSources uvSources{0, 1, 2, 3};
        MaterialId id{};
    };
    using Images = std::map<int, std::shared_ptr<const Image>>;

    [[nodiscard]] int imageOf(int texture) const;
    void chooseUvSources(Used& used, int index) const;
    [[nodiscard]] Images decodeUsedImages() const;

    const Document& document_;
    Buffers& buffers_;
    LoadContext& context_;
    std::map<int, Used> used_;
};

} // namespace gnomon::gltf
