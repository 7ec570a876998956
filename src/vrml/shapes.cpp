#include "vrml/shapes.hpp"

namespace gnomon::vrml {
namespace {

/// Weights that show each morph target alone at its own key.
Track morphWeights(const std::vector<float>& times) {
    Track weights{.width = times.size(), .times = times, .values = std::vector<float>(times.size() * times.size())};
    for (std::size_t key = 0; key < times.size(); ++key) weights.values[key * weights.width + key] = 1.0f;
    return weights;
}

} // namespace

const Node* geometryOf(const Node& shape) {
    const Node* geometry = shape.child("geometry");
    return geometry != nullptr && isGeometry(geometry->kind()) ? geometry : nullptr;
}

Look Shapes::lookOf(const Node& shape, const Node& geometry) {
    Look look;
    look.isSurface = geometry.kind() != Kind::lineSet && geometry.kind() != Kind::pointSet;
    look.doubleSided = look.isSurface && !geometry.flag("solid");
    const Node* appearance = shape.child("appearance", "Appearance");
    if (appearance == nullptr) return look;
    look.modulate = appearance->flag("modulate");
    look.material = appearance->child("material", "Material");
    look.texture = look.isSurface ? appearance->child("texture") : nullptr;
    if (look.texture != nullptr) look.picture = pictures_.ofTexture(*look.texture);
    look.textureTransform = appearance->child("textureTransform", "TextureTransform");
    return look;
}

void Shapes::place(const Node& shape, NodeId holder) {
    const Node* geometry = geometryOf(shape);
    if (geometry == nullptr) return;
    Look look = lookOf(shape, *geometry);
    const BuiltMesh& built = meshes_.of(*geometry, {look.lit(), !look.colorFromTexture(), look.picture != nullptr});
    if (!built.mesh) return;
    look.vertexColors = !built.mesh->colors.empty();

    if (primitiveOf(*geometry)) {
        const Transform size{.scale = primitiveScale(*geometry)};
        if (size.scale == glm::dvec3(0.0)) return;
        // A program that finds the Shape by name and moves it must not lose its size.
        if (!stage_.scene.name(holder).empty() && size != Transform{}) holder = stage_.scene.addNode({}, holder);
        stage_.scene.setTransform(holder, size);
    }
    stage_.scene.setShapes(holder, {{built.mesh, materials_.of(look)}});
    if (built.morph.track) {
        stage_.timeline.drive(built.morph.clock, morphWeights(built.morph.track->times),
                              {.node = holder, .property = Property::morphWeights});
    }
}

} // namespace gnomon::vrml
