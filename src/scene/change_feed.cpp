#include "scene/change_feed.hpp"

#include "scene/scene_state.hpp"

#include <utility>

namespace gnomon {
namespace {

Changes everythingIn(const SceneState& state) {
    Changes changes{.restart = true, .atmosphere = true, .edited = true};
    state.tree.walk(kRootNode, [&](NodeIndex index) {
        if (state.tree[index].reported) changes.nodes.push_back({state.tree.handle(index), changed::kAll});
        return true;
    });
    return changes;
}

Changes takeQueued(const SceneState& state, ChangeFeed::Queue& queue) {
    Changes changes{.removed = std::exchange(queue.removed, {}),
                    .atmosphere = std::exchange(queue.atmosphere, false),
                    .edited = std::exchange(queue.edited, false)};
    queue.vacated.drain([](std::uint32_t, std::uint8_t) {});
    changes.nodes.reserve(queue.nodes.size());
    queue.nodes.drain([&](NodeIndex index, std::uint8_t what) {
        if (state.tree[index].reported) changes.nodes.push_back({state.tree.handle(index), what});
    });
    queue.materials.drain([&](std::uint32_t index, std::uint8_t) {
        if (state.materials.inUse(index)) changes.materials.push_back(state.materials.handle(index));
    });
    return changes;
}

} // namespace

Changes ChangeFeed::read(const Scene& scene) {
    SceneState& state = SceneState::of(scene);
    state.tree.resolveAll();
    return state.record.follow(queue_) ? everythingIn(state) : takeQueued(state, *queue_);
}

} // namespace gnomon
