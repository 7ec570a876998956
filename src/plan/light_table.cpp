#include "plan/light_table.hpp"

#include "scene/axes.hpp"

#include <algorithm>
#include <utility>

namespace gnomon {
namespace {

constexpr double kBoundlessRange = 1e30;

NodeId scopeNode(const Light& light) {
    return light.type == LightType::sun && light.vrml ? light.vrml->scope : NodeId{};
}

bool castingRule(bool sun, bool vrml, std::optional<bool> mark, ShadowMode mode, bool viewpointShutIn) {
    if (mode == ShadowMode::off) return false;
    if (mark) return *mark;
    if (mode == ShadowMode::on) return !vrml || (sun && !viewpointShutIn);
    return sun || mode == ShadowMode::all;
}

} // namespace

bool castsShadows(const Light& light, ShadowMode mode, bool viewpointShutIn) {
    return castingRule(light.type == LightType::sun, light.vrml.has_value(), light.shadow.cast, mode, viewpointShutIn);
}

bool LightTable::refresh(const Scene& scene, NodeId node) {
    const Light* light = scene.light(node);
    if (light == nullptr || !light->enabled || !scene.effectiveFlags(node).visible) return remove(node);
    const glm::dmat4& world = scene.worldMatrix(node);
    // Cube faces follow the world, so that a point light that spins keeps its shadow.
    const glm::dmat3 axes = light->type == LightType::point ? glm::dmat3(1.0) : rigidAxes(glm::dmat3(world));
    return assign(byNode_.try_emplace(node.index, kNoSlot).first->second, LightEntry{node, *light, world[3], axes});
}

bool LightTable::remove(NodeId node) {
    const auto found = byNode_.find(node.index);
    if (found == byNode_.end()) return false;
    assign(found->second, std::nullopt);
    byNode_.erase(found);
    return true;
}

void LightTable::setExtra(Extra which, const std::optional<LightEntry>& entry) {
    assign(extras_.at(std::size_t(which)), entry);
}

bool LightTable::assign(std::uint32_t& index, const std::optional<LightEntry>& entry) {
    if (index == kNoSlot ? !entry : entry == entries_[index]) return false;
    if (index == kNoSlot) {
        index = entries_.add();
    } else {
        tally(entries_[index], -1);
    }
    scopesStale_ = scopesStale_ || scopeNode(entries_[index].light) != (entry ? scopeNode(entry->light) : NodeId{});
    suns_.erase(index);
    if (!entry || entry->light.type == LightType::sun) lamps_.erase(index);
    if (!entry) {
        entries_.remove(index);
        edits_.push_back({std::exchange(index, kNoSlot), true});
        return true;
    }
    entries_[index] = *entry;
    tally(*entry, 1);
    edits_.push_back({index, false});
    const double range = entry->light.range > 0.0f ? entry->light.range : kBoundlessRange;
    if (entry->light.type == LightType::sun) {
        suns_.insert(index);
    } else {
        lamps_.set(index, {entry->position - range, entry->position + range});
    }
    return true;
}

void LightTable::tally(const LightEntry& entry, int change) {
    const Light& light = entry.light;
    if (entry.node) kinds_[{light.type == LightType::sun, light.vrml.has_value(), light.shadow.cast}] += change;
}

int LightTable::castingCount(ShadowMode mode, bool viewpointShutIn) const {
    int total = 0;
    for (const auto& [kind, number] : kinds_) {
        if (castingRule(std::get<0>(kind), std::get<1>(kind), std::get<2>(kind), mode, viewpointShutIn))
            total += number;
    }
    return total;
}

std::vector<LightTable::Edit> LightTable::takeEdits() {
    return std::exchange(edits_, {});
}

bool LightTable::commit(const Scene& scene, bool ancestryChanged) {
    lamps_.commit();
    if (!std::exchange(scopesStale_, false) && !(ancestryChanged && !scopes_.empty())) return false;
    const auto before = std::exchange(scopes_, {});
    numberScopes(scene);
    return scopes_ != before;
}

void LightTable::numberScopes(const Scene& scene) {
    for (const std::uint32_t sun : suns_)
        if (const NodeId scope = scopeNode(entries_[sun].light); scene.contains(scope)) scopes_[scope] = {};

    // Sorted by the scopes that lead to it, each scope is followed by those inside it.
    std::vector<std::vector<NodeId>> paths;
    for (const auto& scope : scopes_) {
        std::vector<NodeId>& path = paths.emplace_back();
        for (NodeId node = scope.first; node; node = scene.parent(node))
            if (scopes_.contains(node)) path.insert(path.begin(), node);
    }
    std::ranges::sort(paths);
    for (std::uint32_t i = 0; i < paths.size(); ++i) {
        scopes_[paths[i].back()].x = i + 1;
        for (const NodeId outer : paths[i]) scopes_[outer].y = i + 1;
    }
}

std::uint32_t LightTable::scopeOf(const Scene& scene, NodeId node) const {
    for (; node && !scopes_.empty(); node = scene.parent(node))
        if (const auto found = scopes_.find(node); found != scopes_.end()) return found->second.x;
    return 0;
}

glm::uvec2 LightTable::scopesLitBy(const Light& sun) const {
    const auto found = scopes_.find(scopeNode(sun));
    return found == scopes_.end() ? glm::uvec2(0, std::uint32_t(scopes_.size())) : found->second;
}

} // namespace gnomon
