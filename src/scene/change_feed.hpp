#pragma once
#include <cstdint>
#include <gnomon/scene.hpp>
#include <memory>
#include <vector>

namespace gnomon {

/// Bits that say what changed about a node.
namespace changed {
constexpr std::uint8_t kPlace = 1U;  ///< World matrix, through its own transform or an ancestor's.
constexpr std::uint8_t kFlags = 2U;  ///< Effective flags, or its ancestry.
constexpr std::uint8_t kShapes = 4U; ///< Its list of shapes.
constexpr std::uint8_t kPose = 8U;   ///< Morph weights, skin, or a joint's place.
constexpr std::uint8_t kLight = 16U;
constexpr std::uint8_t kAll = 31U;
} // namespace changed

struct NodeChange {
    NodeId node;
    std::uint8_t what = 0;
};

/// What happened since a feed was last read. An edit that sets the value already there is not a change.
/// Apply `removed` first: an index may be in use again by a node in `nodes`.
struct Changes {
    bool restart = false;              ///< A new scene: forget the old one. `nodes` then lists everything.
    std::vector<NodeId> removed;       ///< May name nodes that the reader never saw.
    std::vector<NodeChange> nodes;     ///< Living nodes that have, or had, shapes or a light; each once.
    std::vector<MaterialId> materials; ///< Living materials that were edited; each once.
    bool atmosphere = false;           ///< It, or its node's place, changed.
    bool edited = false;               ///< Something besides `setTime` and `faceViewer` made a change.
};

/// One reader's place in a scene's record of changes. Any number may follow one scene, and either may be
/// destroyed first. A feed that is not read holds memory in proportion to the scene, not to the edits.
class ChangeFeed {
public:
    /// Costs what changed, or the whole scene if it is not the one last read.
    Changes read(const Scene& scene);

    struct Queue;

private:
    std::shared_ptr<Queue> queue_;
};

} // namespace gnomon
