#pragma once
#include <gnomon/scene.hpp>
#include <span>
#include <vector>

namespace gnomon {

/// What a material's shader must contain. Materials without textures that agree in this share draws.
struct MaterialFeatures {
    Shading shading = Shading::metallicRoughness;
    AlphaMode alphaMode = AlphaMode::opaque;
    bool doubleSided = false;
    bool emissive = false;
    bool specular = false; ///< A dielectric reflection other than the default one.
    bool clearcoat = false;
    bool sheen = false;
    bool transmission = false;
    bool volume = false;
    bool ground = false; ///< Shows only the shadows that fall on it.

    static constexpr unsigned kBits = 13;
    [[nodiscard]] unsigned key() const;
    [[nodiscard]] bool vrml() const { return shading == Shading::vrml || shading == Shading::vrmlUnlit; }
    /// Needs more than the G-buffer holds.
    [[nodiscard]] bool layered() const {
        return specular || clearcoat || sheen || shading == Shading::specularGlossiness;
    }
};

/// How a material blocks light.
enum class Casting { solid, cutOut, never };

struct MaterialEntry {
    Material material;
    MaterialFeatures features;
    Casting casting = Casting::solid;
    std::uint32_t users = 0;
};

/// The materials that a scene's shapes use, and their records for the shaders.
class MaterialTable {
public:
    static constexpr std::uint32_t kGround = 0;
    /// What `refresh` found.
    enum class Change { none, look, shadow };

    MaterialTable();
    static std::uint32_t indexOf(MaterialId id) { return id ? id.index + 2 : 1; }
    std::uint32_t acquire(const Scene& scene, MaterialId id);
    void release(std::uint32_t index);
    Change refresh(const Scene& scene, MaterialId id);

    const MaterialEntry& operator[](std::uint32_t index) const { return entries_[index]; }
    [[nodiscard]] std::span<const glm::vec4> records() const { return records_; }
    /// The entries whose records or textures changed since the last call.
    std::vector<std::uint32_t> takeChanged();

private:
    void assign(std::uint32_t index, const Material& material);

    std::vector<MaterialEntry> entries_;
    std::vector<glm::vec4> records_;
    std::vector<std::uint32_t> changed_;
};

} // namespace gnomon
