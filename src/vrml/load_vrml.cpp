#include "vrml/load_vrml.hpp"

#include "core/text.hpp"
#include "vrml/bindables.hpp"
#include "vrml/census.hpp"
#include "vrml/lights.hpp"
#include "vrml/parser.hpp"
#include "vrml/placement.hpp"
#include "vrml/shapes.hpp"
#include "vrml/world.hpp"

#include <gnomon/error.hpp>

namespace gnomon {
namespace vrml {
namespace {

Lod lodOf(const Node& node) {
    Lod lod{.center = node.vec3("center")};
    for (const float range : node.floats("range")) {
        lod.ranges.push_back(std::max<double>(range, lod.ranges.empty() ? 0.0 : lod.ranges.back()));
    }
    return lod;
}

/// Walks a world, and adds scene nodes for each node every time it is reached.
class SceneBuilder {
public:
    SceneBuilder(Stage& stage, std::uint64_t nodeCount)
        : stage_(stage), pictures_(stage.document), shapes_(stage, pictures_), nodeCount_(nodeCount) {}

    void build(const Nodes& roots) {
        for (const Node* node : roots) add(*node, {stage_.root});
        bindables_.bind(stage_, pictures_);
        stage_.timeline.addTo(stage_.scene, stage_.root);
    }

private:
    struct Parent {
        NodeId node;
        bool choosesChild = false; ///< Every child needs a node, to keep its number.
        bool inlined = false;
    };

    void add(const Node& written, const Parent& parent) {
        stage_.document.context().progress(std::lerp(kParsingShare, 1.0f, float(visited_++) / float(nodeCount_)));
        const Node& node = written.builtIn();
        if (!takesPlace(node.kind()) && !parent.choosesChild) return;
        const NodeId holder =
            stage_.scene.addNode({}, parent.node, toUtf8(written.name.empty() ? node.name : written.name));
        if (node.kind() == Kind::shape) {
            applyShadowFlags(node, holder, stage_);
            shapes_.place(node, holder);
        } else if (isLight(node.kind())) {
            placeLight(node, holder, parent.node == stage_.root ? NodeId{} : parent.node, stage_);
        } else if (isBindable(node.kind())) {
            bindables_.add(node, holder, parent.inlined);
        } else if (isGroup(node.kind())) {
            const Parent group{placeGroup(node, holder), node.kind() == Kind::switchGroup || node.kind() == Kind::lod,
                               parent.inlined || node.kind() == Kind::inlineFile};
            for (const Node* child : childrenOf(node)) add(*child, group);
        }
    }

    static bool takesPlace(Kind kind) {
        return kind == Kind::shape || isGroup(kind) || isLight(kind) || isBindable(kind);
    }

    /// Returns the node that the children go under.
    NodeId placeGroup(const Node& node, NodeId holder) {
        Scene& scene = stage_.scene;
        applyShadowFlags(node, holder, stage_);
        switch (node.kind()) {
        case Kind::transform: return placeTransform(node, holder, stage_);
        case Kind::matrixTransform: scene.setMatrix(holder, givenMatrix(node)); break;
        case Kind::switchGroup: scene.setGrouping(holder, Switch{int(node.number("whichChoice"))}); break;
        case Kind::lod: scene.setGrouping(holder, lodOf(node)); break;
        case Kind::billboard: scene.setGrouping(holder, Billboard{node.vec3("axisOfRotation")}); break;
        default: break;
        }
        return holder;
    }

    Stage& stage_;
    Pictures pictures_;
    Shapes shapes_;
    Bindables bindables_;
    std::uint64_t nodeCount_;
    std::uint64_t visited_ = 0;
};

} // namespace
} // namespace vrml

bool isVrml(std::string_view text, const std::filesystem::path& path) {
    const std::string ending = lowerCase(path.extension().string());
    return vrml::dialectOf(text).has_value() || (!text.empty() && (ending == ".wrl" || ending == ".wrz"));
}

void loadVrml(std::string text, Scene& scene, NodeId root, LoadContext& context) {
    vrml::Document document(context);
    const vrml::World world = vrml::readWorld({context.file(), std::move(text)}, document);
    vrml::Timeline timeline(world.routes, document);
    const std::uint64_t nodeCount = vrml::takeCensus(world.roots, timeline, document);
    vrml::Stage stage{scene, root, document, timeline};
    try {
        vrml::SceneBuilder(stage, nodeCount).build(world.roots);
    } catch (const UsageError& error) {
        // Numbers that are each finite can still overflow when they are combined.
        throw FileError(context.file().string() + ": " + error.what());
    }
}

} // namespace gnomon
