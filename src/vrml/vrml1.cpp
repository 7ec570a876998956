#include "vrml/vrml1.hpp"

#include "vrml/placement.hpp"
#include "vrml/vrml1_shapes.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace gnomon::vrml {
namespace {

/// What the nodes so far have set. The matrix is relative to the enclosing Separator.
struct Vrml1State {
    glm::dmat4 matrix{1.0};
    Vrml1Properties properties{};
};

std::optional<glm::dmat4> matrixOf(const Node& node) {
    if (node.is("Transform")) return transformMatrix(node, "scaleFactor");
    if (node.is("MatrixTransform")) return givenMatrix(node);
    if (node.is("Translation")) return Transform{node.vec3("translation")}.matrix();
    if (node.is("Rotation")) return Transform{.rotation = node.rotation("rotation")}.matrix();
    if (node.is("Scale")) return Transform{.scale = node.vec3("scaleFactor")}.matrix();
    return std::nullopt;
}

/// The children that take effect.
std::span<const Node* const> activeChildren(const Node& node) {
    constexpr double kAllChildren = -3.0;
    const std::span<const Node* const> children = childrenOf(node);
    if (!node.is("Switch") || node.number("whichChild") == kAllChildren) return children;
    const double choice = node.number("whichChild");
    return choice >= 0.0 && choice < double(children.size()) ? children.subspan(std::size_t(choice), 1)
                                                             : children.first(0);
}

void spendExpansion(std::span<const Node* const> nodes, Document& document) {
    document.spendCopies(nodes.size());
    for (const Node* node : nodes) {
        const Document::Level level(document, node->place);
        spendExpansion(activeChildren(*node), document);
    }
}

class Vrml1Translator {
public:
    explicit Vrml1Translator(Document& document) : document_(document), shapes_(document) {}

    /// Whatever the nodes set is forgotten afterwards.
    Nodes separated(std::span<const Node* const> nodes, const Vrml1Properties& properties) {
        Vrml1State state{.properties = properties};
        Nodes translated;
        for (const Node* node : nodes) visit(*node, state, translated);
        return translated;
    }

private:
    void visit(const Node& node, Vrml1State& state, Nodes& out) {
        if (node.is("Group") || node.is("Switch") || node.is("TransformSeparator")) {
            const glm::dmat4 before = state.matrix;
            for (const Node* child : activeChildren(node)) visit(*child, state, out);
            if (node.is("TransformSeparator")) state.matrix = before;
        } else if (const std::optional<glm::dmat4> matrix = matrixOf(node)) {
            state.matrix *= *matrix;
        } else if (node.is("DirectionalLight")) {
            // A group around it would shut its light in.
            out.push_back(light(node).vec3("direction", glm::dmat3(state.matrix) * node.vec3("direction")).node());
        } else if (const Node* drawn = translate(node, state.properties)) {
            out.push_back(placed(*drawn, state.matrix));
        } else {
            state.properties.apply(node);
        }
    }

    const Node* placed(const Node& node, const glm::dmat4& matrix) {
        if (matrix == glm::dmat4(1.0)) return &node;
        const glm::mat4 single(matrix);
        const std::vector<float> numbers(glm::value_ptr(single), glm::value_ptr(single) + 16);
        return make("MatrixTransform", node).set("matrix", numbers).child("children", &node).node();
    }

    NodeMaker make(std::string_view typeName, const Node& origin) { return {typeName, origin, document_}; }

    /// Null for a node that draws nothing.
    const Node* translate(const Node& node, const Vrml1Properties& properties) {
        if (node.kind() == Kind::shape) return shapes_.translate(node, properties);
        if (node.is("LOD")) return levels(node, properties);
        if (node.kind() == Kind::group) return group(node, childrenOf(node), properties).named().node();
        if (node.is("WWWInline")) return make("Inline", node).named().share("url", node.value("name")).node();
        if (node.is("PointLight") || node.is("SpotLight")) return lamp(node);
        if (node.is("PerspectiveCamera") || node.is("OrthographicCamera")) return camera(node);
        return nullptr;
    }

    NodeMaker group(const Node& origin, std::span<const Node* const> children, const Vrml1Properties& properties) {
        return make("Group", origin).set("children", separated(children, properties));
    }

    const Node* levels(const Node& lod, const Vrml1Properties& properties) {
        Nodes groups;
        for (const Node* const& level : childrenOf(lod)) groups.push_back(group(lod, {&level, 1}, properties).node());
        return make("LOD", lod).named().keep({"range", "center"}).set("level", std::move(groups)).node();
    }

    NodeMaker light(const Node& node) { return make(node.type->name, node).named().keep({"on", "intensity", "color"}); }

    const Node* lamp(const Node& node) {
        constexpr double kEndless = 1e15;
        NodeMaker made = light(node).keep({"location"}).number("radius", kEndless);
        if (node.is("PointLight")) return made.node();
        // The old spot falls as cos(angle) ^ (128 * dropOffRate). Ours starts to fall where that has lost a tenth.
        const double exponent = 128.0 * node.number("dropOffRate");
        if (exponent > 0.0) made.number("beamWidth", std::acos(std::pow(0.9, 1.0 / exponent)));
        return made.keep({"direction", "cutOffAngle"}).node();
    }

    const Node* camera(const Node& node) {
        const bool perspective = node.is("PerspectiveCamera");
        NodeMaker made =
            make(perspective ? "Viewpoint" : "OrthoViewpoint", node).named().keep({"position", "orientation"});
        if (perspective) return made.share("fieldOfView", node.value("heightAngle")).node();
        const auto half = float(0.5 * node.number("height"));
        return made.set("fieldOfView", std::vector{-half, -half, half, half}).node();
    }

    Document& document_;
    Vrml1Shapes shapes_;
};

} // namespace

Nodes translateVrml1(const Nodes& roots, Document& document) {
    spendExpansion(roots, document);
    return Vrml1Translator(document).separated(roots, {});
}

} // namespace gnomon::vrml
