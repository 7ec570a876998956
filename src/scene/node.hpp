#pragma once
#include <cstdint>
#include <gnomon/scene.hpp>
#include <limits>
#include <set>

namespace gnomon {

using NodeIndex = std::uint32_t;
constexpr NodeIndex kRootNode = 0;
constexpr NodeIndex kNoNode = std::numeric_limits<NodeIndex>::max();

/// The parts that most nodes lack.
struct NodeExtras {
    Grouping grouping;
    std::size_t lodLevel = 0;
    NodeIndex shownChild = kNoNode; ///< Of a `Switch` or `Lod`.
    bool awaitsChoice = false;      ///< `shownChild` is out of date.

    Skin skin;
    std::set<NodeIndex> skinned; ///< The nodes that have this one as a joint.
    std::vector<float> morphWeights;

    std::unique_ptr<Light> light;
    float givenInnerCone = 0.0f; ///< Before the outer cone, which may be animated, limits it.
    std::unique_ptr<Camera> camera;
    std::unique_ptr<Atmosphere> atmosphere;

    std::vector<MaterialId> ownedMaterials;
    std::vector<AnimationId> ownedAnimations;

    /// The light as it was set.
    [[nodiscard]] std::optional<Light> givenLight() const {
        if (!light) return std::nullopt;
        Light given = *light;
        given.innerCone = givenInnerCone;
        return given;
    }
};

struct Node {
    NodeIndex parent = kNoNode;
    NodeIndex firstChild = kNoNode;
    NodeIndex lastChild = kNoNode;
    NodeIndex previous = kNoNode;
    NodeIndex next = kNoNode;
    std::uint8_t stale = 0; ///< Bits of `Tree::Stale`. A node has all that its parent has.
    bool reported = false;  ///< It has had shapes or a light, so its changes are recorded.
    NodeFlags flags;
    NodeFlags effective;
    std::unique_ptr<NodeExtras> extras;
    std::unique_ptr<glm::dmat4> matrix; ///< Stands in for `local`, which cannot hold shear.

    Transform local;
    glm::dmat4 world{1.0};
    std::vector<Shape> shapes;
    std::string name;

    NodeExtras& makeExtras() {
        if (!extras) extras = std::make_unique<NodeExtras>();
        return *extras;
    }
    /// The grouping, if it is of that kind.
    template <class Kind> [[nodiscard]] const Kind* groupingAs() const {
        return extras ? std::get_if<Kind>(&extras->grouping) : nullptr;
    }
    [[nodiscard]] bool showsOneChild() const { return groupingAs<Switch>() != nullptr || groupingAs<Lod>() != nullptr; }
};

} // namespace gnomon
