#include "vrml/vrml1_shapes.hpp"

#include "vrml/node_types.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace gnomon::vrml {
namespace {

glm::dvec3 firstColor(const Node& material, std::string_view field) {
    const std::span<const float> colors = material.floats(field);
    return colors.empty() ? glm::vec3(0.0f) : vec3At(colors, 0);
}

double firstNumber(const Node& material, std::string_view field) {
    return material.floats(field).empty() ? 0.0 : material.floats(field).front();
}

/// A Material that has only emissive colours holds lighting that was worked out beforehand.
bool isPrelit(const Node& material) {
    return material.floats("diffuseColor").empty() && material.floats("ambientColor").empty() &&
           material.floats("specularColor").empty();
}

class ShapeTranslation {
public:
    ShapeTranslation(const Node& shape, const Vrml1Properties& properties, Document& document)
        : shape_(shape), properties_(properties), material_(properties["Material"]), document_(document) {}

    [[nodiscard]] const Node* translate() const {
        const Node* appearance = make("Appearance")
                                     .child("material", material())
                                     .child("texture", texture())
                                     .child("textureTransform", textureTransform())
                                     .flag("modulate", true)
                                     .node();
        return make("Shape").named().child("appearance", appearance).child("geometry", geometry()).node();
    }

private:
    [[nodiscard]] NodeMaker make(std::string_view typeName) const { return {typeName, shape_, document_}; }
    [[nodiscard]] bool isSurface() const { return !shape_.is("IndexedLineSet") && !shape_.is("PointSet"); }
    [[nodiscard]] std::string_view colorField() const { return isPrelit(material_) ? "emissiveColor" : "diffuseColor"; }
    [[nodiscard]] bool bindsColors() const {
        const bool hasVertices = shape_.is("IndexedFaceSet") || !isSurface();
        return hasVertices && properties_["MaterialBinding"].string("value").starts_with("PER_") &&
               material_.floats(colorField()).size() > 3;
    }

    [[nodiscard]] const Node* material() const {
        if (isPrelit(material_) && bindsColors()) return nullptr;
        const glm::dvec3 diffuse = firstColor(material_, "diffuseColor");
        const glm::dvec3 emissive = firstColor(material_, "emissiveColor");
        const double brightness = glm::dot(diffuse, glm::dvec3(1.0));
        const double ambient = glm::dot(firstColor(material_, "ambientColor"), glm::dvec3(1.0));
        return make("Material")
            .vec3("diffuseColor", diffuse)
            .vec3("emissiveColor", isSurface() ? emissive : emissive + diffuse)
            .vec3("specularColor", firstColor(material_, "specularColor"))
            .number("ambientIntensity", brightness > 0.0 ? ambient / brightness : 0.0)
            .number("shininess", firstNumber(material_, "shininess"))
            .number("transparency", firstNumber(material_, "transparency"))
            .node();
    }

    [[nodiscard]] const Node* texture() const {
        const Node& texture = properties_["Texture2"];
        const bool inFile = !texture.string("filename").empty();
        if (!inFile && texture.given("image") == nullptr) return nullptr;
        return make(inFile ? "ImageTexture" : "PixelTexture")
            .share(inFile ? "url" : "image", texture.value(inFile ? "filename" : "image"))
            .flag("repeatS", texture.string("wrapS") != "CLAMP")
            .flag("repeatT", texture.string("wrapT") != "CLAMP")
            .node();
    }

    // VRML 1.0 scales, turns and then moves the coordinates: VRML97's steps, in the other order. The two agree
    // unless a turn meets an uneven scale.
    [[nodiscard]] const Node* textureTransform() const {
        const Node& old = properties_["Texture2Transform"];
        const glm::dvec2 scale = old.vec2("scaleFactor");
        if (old.settings.empty() || scale.x == 0.0 || scale.y == 0.0) return nullptr;
        const glm::dvec2 center = old.vec2("center");
        const glm::dvec2 moved = old.vec2("translation") / scale;
        const double cosine = std::cos(old.number("rotation"));
        const double sine = std::sin(old.number("rotation"));
        return NodeMaker("TextureTransform", old, document_)
            .keep({"rotation"})
            .share("scale", old.value("scaleFactor"))
            .vec3("center", {-center, 0.0})
            .vec3("translation", {cosine * moved.x + sine * moved.y, cosine * moved.y - sine * moved.x, 0.0})
            .node();
    }

    [[nodiscard]] const Node* geometry() const {
        if (shape_.is("Cube")) {
            return make("Box")
                .vec3("size", {shape_.number("width"), shape_.number("height"), shape_.number("depth")})
                .node();
        }
        if (shape_.is("Sphere")) return make("Sphere").keep({"radius"}).node();
        if (shape_.is("Cone")) return withParts(make("Cone").keep({"bottomRadius", "height"})).node();
        if (shape_.is("Cylinder"))
            return withParts(make("Cylinder").keep({"radius", "height"})).flag("top", has("TOP")).node();
        if (shape_.is("AsciiText")) return text();
        if (shape_.is("PointSet")) return pointSet();
        return indexedSet();
    }

    [[nodiscard]] bool has(std::string_view part) const {
        const std::string_view parts = shape_.string("parts");
        return parts.find("ALL") != std::string_view::npos || parts.find(part) != std::string_view::npos;
    }

    [[nodiscard]] NodeMaker withParts(NodeMaker solid) const {
        return solid.flag("side", has("SIDES")).flag("bottom", has("BOTTOM")).flag("solid", has("ALL"));
    }

    [[nodiscard]] const Node* text() const {
        const Node& old = properties_["FontStyle"];

        NodeMaker style("FontStyle", old, document_);
        style.keep({"size", "family", "style"}).share("spacing", shape_.value("spacing"));
        style.share("justify", shape_.value("justification"));
        return make("Text")
            .keep({"string"})
            .share("length", shape_.value("width"))
            .child("fontStyle", style.node())
            .node();
    }

    [[nodiscard]] const Node* pointSet() const {
        const auto slice = [&](std::span<const float> vectors) {
            const std::size_t first =
                std::min(3 * std::size_t(std::max(shape_.number("startIndex"), 0.0)), vectors.size());
            std::size_t count = vectors.size() - first;
            if (shape_.number("numPoints") >= 0.0) count = std::min(count, 3 * std::size_t(shape_.number("numPoints")));
            document_.context().spend(Limit::vertices, count / 3);
            return std::vector(vectors.data() + first, vectors.data() + first + count);
        };
        NodeMaker points = make("PointSet");
        points.child("coord",
                     make("Coordinate").set("point", slice(properties_["Coordinate3"].floats("point"))).node());
        if (bindsColors())
            points.child("color", make("Color").set("color", slice(material_.floats(colorField()))).node());
        return points.node();
    }

    /// True unless the list is absent, or the lone -1 that stands for "as coordIndex".
    [[nodiscard]] bool hasIndices(std::string_view field) const {
        return !shape_.integers(field).empty() && shape_.integers(field).front() >= 0;
    }

    /// The index list that gives each corner the next value.
    [[nodiscard]] std::vector<std::int32_t> cornerNumbers() const {
        document_.context().spend(Limit::vertices, shape_.integers("coordIndex").size());
        std::vector<std::int32_t> numbers;
        std::int32_t next = 0;
        for (const std::int32_t index : shape_.integers("coordIndex")) numbers.push_back(index < 0 ? -1 : next++);
        return numbers;
    }

    void bind(NodeMaker& set, std::string_view binding, std::string_view oldIndices, std::string_view indices,
              std::string_view perVertex) const {
        set.flag(perVertex, binding.starts_with("PER_VERTEX"));
        if (binding == "PER_VERTEX") set.set(indices, cornerNumbers());
        if (binding.ends_with("_INDEXED") && hasIndices(oldIndices)) set.share(indices, shape_.value(oldIndices));
    }

    [[nodiscard]] const Node* indexedSet() const {
        NodeMaker set = make(shape_.type->name);
        set.child("coord",
                  NodeMaker("Coordinate", properties_["Coordinate3"], document_).named().keep({"point"}).node());
        if (shape_.given("coordIndex") != nullptr) set.keep({"coordIndex"});
        if (bindsColors()) {
            set.child("color", make("Color").share("color", material_.value(colorField())).node());
            bind(set, properties_["MaterialBinding"].string("value"), "materialIndex", "colorIndex", "colorPerVertex");
        }
        if (isSurface()) addSurfaceFields(set);
        return set.node();
    }

    void addSurfaceFields(NodeMaker& set) const {
        const Node& hints = properties_["ShapeHints"];
        const std::string_view ordering = hints.string("vertexOrdering");
        set.flag("ccw", ordering != "CLOCKWISE")
            .flag("solid", hints.string("shapeType") == "SOLID" && ordering != "UNKNOWN_ORDERING")
            .flag("convex", hints.string("faceType") == "CONVEX")
            .share("creaseAngle", hints.value("creaseAngle"));

        const std::string_view binding = properties_["NormalBinding"].string("value");
        if (binding != "OVERALL") {
            set.child("normal", make("Normal").share("vector", properties_["Normal"].value("vector")).node());
            bind(set, binding == "DEFAULT" ? "PER_VERTEX_INDEXED" : binding, "normalIndex", "normalIndex",
                 "normalPerVertex");
        }
        set.child("texCoord",
                  make("TextureCoordinate").share("point", properties_["TextureCoordinate2"].value("point")).node());
        if (hasIndices("textureCoordIndex")) set.share("texCoordIndex", shape_.value("textureCoordIndex"));
    }

    const Node& shape_;
    const Vrml1Properties& properties_;
    const Node& material_;
    Document& document_;
};

} // namespace

Vrml1Properties::Vrml1Properties() {
    constexpr std::array<std::string_view, std::tuple_size_v<decltype(nodes_)>> kTypes{
        "Coordinate3",     "Normal",   "NormalBinding",     "TextureCoordinate2", "Material",
        "MaterialBinding", "Texture2", "Texture2Transform", "ShapeHints",         "FontStyle"};
    std::ranges::transform(kTypes, nodes_.begin(),
                           [](std::string_view type) { return &defaultNode(type, Dialect::vrml1); });
}

void Vrml1Properties::apply(const Node& node) {
    std::ranges::replace_if(nodes_, [&](const Node* held) { return held->type == node.type; }, &node);
}

const Node& Vrml1Properties::operator[](std::string_view typeName) const {
    return **std::ranges::find_if(nodes_, [&](const Node* held) { return held->is(typeName); });
}

const Node* Vrml1Shapes::translate(const Node& shape, const Vrml1Properties& properties) {
    const Node*& known = known_[{&shape, properties}];
    if (known == nullptr) known = ShapeTranslation(shape, properties, document_).translate();
    return known;
}

} // namespace gnomon::vrml
