#include "vrml/materials.hpp"

#include <cmath>

namespace gnomon::vrml {
namespace {

/// The standard's -C * S * R * C * T, between two flips of the vertical axis.
glm::mat3 uvMatrix(const Node& transform, double rotation) {
    const auto shift = [](const glm::dvec2& by) { return glm::dmat3(1, 0, 0, 0, 1, 0, by.x, by.y, 1); };
    const glm::dmat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    const glm::dmat3 turn(std::cos(rotation), std::sin(rotation), 0, -std::sin(rotation), std::cos(rotation), 0, 0, 0,
                          1);
    const glm::dvec2 size = transform.vec2("scale");
    const glm::dmat3 scale(size.x, 0, 0, 0, size.y, 0, 0, 0, 1);
    const glm::dvec2 center = transform.vec2("center");
    return flip * shift(-center) * scale * turn * shift(center + transform.vec2("translation")) * flip;
}

Texture textureOf(const Look& look) {
    const auto wrap = [&](std::string_view field) { return look.texture->flag(field) ? Wrap::repeat : Wrap::clamp; };
    Texture texture{look.picture->image, {wrap("repeatS"), wrap("repeatT")}};
    if (const Node* transform = look.textureTransform)
        texture.transform = uvMatrix(*transform, transform->number("rotation"));
    return texture;
}

/// The field of the Material that gives the base colour, or nothing if that is white.
std::string_view baseColorField(const Look& look) {
    if (look.material == nullptr || look.vertexColors || look.colorFromTexture()) return {};
    return look.isSurface ? "diffuseColor" : "emissiveColor";
}

bool usesTransparency(const Look& look) {
    return look.material != nullptr && (look.picture == nullptr || !look.picture->hasAlpha || look.modulate);
}

Material materialOf(const Look& look, const Timeline& timeline) {
    Material material{.baseColor = glm::vec4(1.0f), .shading = Shading::vrmlUnlit, .doubleSided = look.doubleSided};
    if (const std::string_view field = baseColorField(look); !field.empty()) {
        material.baseColor = glm::vec4(look.material->color(field), 1.0f);
    }
    if (look.lit()) {
        material.shading = Shading::vrml;
        material.specularColor = look.material->color("specularColor");
        material.emissive = look.material->color("emissiveColor");
        material.ambientIntensity = look.material->fraction("ambientIntensity");
        material.shininess = look.material->fraction("shininess");
    }
    if (look.picture != nullptr) {
        material.textures[TextureSlot::baseColor] = textureOf(look);
        material.alphaMode = look.picture->alphaMode;
    }
    if (usesTransparency(look)) {
        material.baseColor.a = 1.0f - look.material->fraction("transparency");
        const bool fades = timeline.motion(*look.material, "transparency") != nullptr;
        if (material.baseColor.a < 1.0f || fades) material.alphaMode = AlphaMode::blend;
    }
    if (look.material != nullptr) material.name = toUtf8(look.material->name);
    return material;
}

} // namespace

Materials::Key Materials::keyOf(const Material& material, const Look& look) const {
    const Texture texture = material.textures.empty() ? Texture{} : material.textures.begin()->second;
    Key key;
    auto& [numbers, image, source, transform] = key;
    std::size_t count = 0;
    for (const glm::vec3& vector :
         {glm::vec3(material.baseColor), material.specularColor, material.emissive,
          glm::vec3(material.baseColor.a, material.ambientIntensity, material.shininess),
          glm::vec3(material.doubleSided, look.lit(), baseColorField(look).size()),
          glm::vec3(glm::vec2(texture.transform[0]), int(texture.sampler.wrapU)),
          glm::vec3(glm::vec2(texture.transform[1]), int(texture.sampler.wrapV)), texture.transform[2]}) {
        for (int i = 0; i < 3; ++i) numbers.at(count++) = vector[i];
    }
    image = texture.image.get();
    // A material with a name stays apart, for a program that edits it.
    if (!material.name.empty() || stage_.timeline.keyCount(look.material) > 0) source = look.material;
    if (stage_.timeline.keyCount(look.textureTransform) > 0) transform = look.textureTransform;
    return key;
}

MaterialId Materials::of(const Look& look) {
    Material material = materialOf(look, stage_.timeline);
    MaterialId& id = known_[keyOf(material, look)];
    if (!id) {
        id = stage_.scene.addMaterial(std::move(material), stage_.root);
        drive(look, id);
    }
    return id;
}

void Materials::drive(const Look& look, MaterialId id) {
    const auto driveField = [&](std::string_view field, Property property, const Timeline::Conversion& convert = {}) {
        stage_.timeline.drive(*look.material, field, {.material = id, .property = property}, convert);
    };
    if (!baseColorField(look).empty()) driveField(baseColorField(look), Property::baseColor);
    if (usesTransparency(look)) driveField("transparency", Property::alpha, linearMap(-1.0, 1.0));
    if (look.lit()) {
        driveField("specularColor", Property::specularColor);
        driveField("emissiveColor", Property::emissive);
        driveField("ambientIntensity", Property::ambientIntensity);
        driveField("shininess", Property::shininess);
    }
    if (look.picture == nullptr || look.textureTransform == nullptr) return;
    const auto toMatrices = [&](Track& angles) {
        angles = subdivided(angles);
        std::vector<float> matrices;
        for (const float angle : angles.values) {
            const glm::mat3 m = uvMatrix(*look.textureTransform, angle);
            matrices.insert(matrices.end(), {m[0].x, m[0].y, m[1].x, m[1].y, m[2].x, m[2].y});
        }
        angles.values = std::move(matrices);
    };
    stage_.timeline.drive(*look.textureTransform, "rotation", {.material = id, .property = Property::textureTransform},
                          toMatrices);
}

} // namespace gnomon::vrml
