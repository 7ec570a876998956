#pragma once
#include "vrml/pictures.hpp"
#include "vrml/stage.hpp"

#include <array>
#include <map>
#include <tuple>

namespace gnomon::vrml {

/// All that decides a Shape's material.
struct Look {
    const Node* material = nullptr;
    const Node* texture = nullptr;
    const Picture* picture = nullptr; ///< Null if there is no texture, or it failed.
    const Node* textureTransform = nullptr;
    bool isSurface = true;     ///< Lines and points are neither lit nor textured.
    bool vertexColors = false; ///< The mesh has colours, and they count.
    bool doubleSided = false;
    bool modulate = false; ///< The texture multiplies colour and alpha, as in VRML 1.0, and replaces neither.

    [[nodiscard]] bool lit() const { return isSurface && material != nullptr; }
    /// An RGB texture takes the place of every other diffuse colour.
    [[nodiscard]] bool colorFromTexture() const { return picture != nullptr && picture->hasColor && !modulate; }
};

/// Folds the standard's lighting tables into materials. Looks that are equal share one.
class Materials {
public:
    explicit Materials(Stage& stage) : stage_(stage) {}

    MaterialId of(const Look& look);

private:
    /// Its numbers, its image, and its Material and TextureTransform if they are animated.
    using Key = std::tuple<std::array<float, 24>, const Image*, const Node*, const Node*>;

    [[nodiscard]] Key keyOf(const Material& material, const Look& look) const;
    void drive(const Look& look, MaterialId id);

    Stage& stage_;
    std::map<Key, MaterialId> known_;
};

} // namespace gnomon::vrml
