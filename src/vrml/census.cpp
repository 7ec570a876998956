#include "vrml/census.hpp"

#include "vrml/shapes.hpp"

#include <unordered_set>

namespace gnomon::vrml {
namespace {

/// About the most vertices that a geometry node can need. Primitives share a few meshes, and count as none.
std::uint64_t vertexEstimate(const Node& geometry) {
    constexpr std::uint64_t kVerticesPerCharacter = 64;
    constexpr std::uint64_t kCornersPerQuad = 4;
    switch (geometry.kind()) {
    case Kind::faceSet:
    case Kind::lineSet: return geometry.integers("coordIndex").size();
    case Kind::elevationGrid: return kCornersPerQuad * geometry.floats("height").size();
    case Kind::extrusion:
        return kCornersPerQuad * (geometry.floats("spine").size() / 3) * (geometry.floats("crossSection").size() / 2);
    case Kind::pointSet: {
        const Node* points = geometry.child("coord", "Coordinate");
        return points != nullptr ? points->floats("point").size() / 3 : 0;
    }
    case Kind::text: {
        std::uint64_t bytes = 0;
        for (const std::string& line : geometry.strings("string")) bytes += line.size() + 1;
        return kVerticesPerCharacter * bytes;
    }
    default: return 0;
    }
}

class Census {
public:
    Census(const Timeline& timeline, Document& document)
        : timeline_(timeline), document_(document), context_(document.context()) {}

    std::uint64_t count(std::span<const Node* const> nodes) {
        context_.spend(Limit::nodes, nodes.size());
        std::uint64_t total = nodes.size();
        for (const Node* written : nodes) {
            const Node& node = written->builtIn();
            const Document::Level level(document_, node.place);
            if (isLight(node.kind())) context_.spend(Limit::lights, 1);
            context_.spend(Limit::vertices, timeline_.keyCount(&node) * (isLight(node.kind()) ? kSubdivisions : 1));
            if (node.kind() == Kind::shape) countShape(node);
            if (node.kind() == Kind::lod) context_.spend(Limit::vertices, node.floats("range").size());
            total += count(childrenOf(node));
        }
        return total;
    }

private:
    void countShape(const Node& shape) {
        const Node* geometry = geometryOf(shape);
        if (geometry == nullptr) return;
        if (const Node* appearance = shape.child("appearance", "Appearance")) {
            context_.spend(Limit::vertices,
                           timeline_.keyCount(appearance->child("material")) +
                               kSubdivisions * timeline_.keyCount(appearance->child("textureTransform")));
        }
        if (primitiveOf(*geometry)) return;
        const std::uint64_t targets = std::max(timeline_.keyCount(partOf(*geometry, "coord", "Coordinate")),
                                               timeline_.keyCount(partOf(*geometry, "normal", "Normal")));
        context_.spend(Limit::vertices, targets * targets / 3);
        if (!seen_.insert(geometry).second) return;
        const std::uint64_t vertices = vertexEstimate(*geometry);
        context_.spend(Limit::vertices, vertices);
        context_.spend(Limit::vertices, vertices * targets);
    }

    const Timeline& timeline_;
    Document& document_;
    LoadContext& context_;
    std::unordered_set<const Node*> seen_;
};

} // namespace

std::uint64_t takeCensus(const Nodes& roots, const Timeline& timeline, Document& document) {
    return Census(timeline, document).count(roots);
}

} // namespace gnomon::vrml
