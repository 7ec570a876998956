#include "plan/draw_list.hpp"

#include <algorithm>
#include <tbb/parallel_sort.h>

namespace gnomon {

DrawItem::DrawItem(const SceneTables& tables, std::uint32_t instanceIndex, IndexRange range, bool shaded, Cull skipped)
    : mesh(tables[instanceIndex].mesh), indices(range), instance(instanceIndex), cull(skipped),
      mirrored(shaded && tables[instanceIndex].mirrored) {
    const auto push = [this](std::uint64_t value, unsigned bits) { state = state << bits | value; };
    const MeshEntry& entry = tables.meshes[mesh];
    if (shaded) material = tables[instance].material;
    push(shaded ? tables.materials[material].features.key() + 1 : 0, MaterialFeatures::kBits + 1);
    push(entry.layout.key(), VertexLayout::kBits);
    push(unsigned(entry.source->topology), 2);
    push(shaded && !tables.materials[material].material.textures.empty() ? material : 0, 32);
    push(unsigned(cull), 2);
    push(unsigned(mirrored), 1);
}

void sortForBatching(std::vector<DrawItem>& items) {
    // Finer levels come first. They are the nearer ones, which helps the depth test.
    const auto order = [](const DrawItem& item) {
        return std::tuple(item.hindmost, item.state, item.mesh, item.indices.simplified, item.indices.first, item.view,
                          item.instance);
    };
    const auto before = [&](const DrawItem& a, const DrawItem& b) { return order(a) < order(b); };
    constexpr std::size_t kItemsWorthThreads = 3000;
    if (items.size() >= kItemsWorthThreads) {
        tbb::parallel_sort(items, before);
    } else {
        std::ranges::sort(items, before);
    }
}

BatchRange DrawList::append(std::span<const DrawItem> items) {
    const auto first = std::uint32_t(batches.size());
    auto record = std::uint32_t(instances.size());
    const DrawItem* last = nullptr;
    for (const DrawItem& item : items) {
        const bool sameBatch = last != nullptr && last->state == item.state;
        if (!sameBatch) batches.push_back({item.material, item.cull, item.mirrored, std::uint32_t(draws.size()), 0});
        if (!sameBatch || last->mesh != item.mesh || last->indices != item.indices) {
            draws.push_back({item.mesh, item.indices, record, 0});
            ++batches.back().draws;
        }
        ++draws.back().instances;
        ++record;
        last = &item;
    }
    instances.resize(record);
    return {first, std::uint32_t(batches.size()) - first};
}

void DrawList::clear() {
    instances.clear();
    draws.clear();
    batches.clear();
}

} // namespace gnomon
