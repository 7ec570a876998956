#include "scene/change_record.hpp"

#include <algorithm>

namespace gnomon {

void ChangeRecord::removed(NodeId id) {
    for (const auto& queue : queues_) {
        if (queue->vacated.has(id.index)) continue;
        queue->vacated.mark(id.index);
        queue->removed.push_back(id);
    }
}

void ChangeRecord::material(std::uint32_t index) {
    for (const auto& queue : queues_) queue->materials.mark(index);
}

void ChangeRecord::atmosphere() {
    for (const auto& queue : queues_) queue->atmosphere = true;
}

bool ChangeRecord::follow(std::shared_ptr<ChangeFeed::Queue>& queue) {
    std::erase_if(queues_, [](const auto& each) { return each.use_count() == 1; }); // Their readers have gone.
    if (std::ranges::find(queues_, queue) != queues_.end()) return false;
    queue = queues_.emplace_back(std::make_shared<ChangeFeed::Queue>());
    return true;
}

} // namespace gnomon
