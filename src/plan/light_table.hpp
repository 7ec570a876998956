#pragma once
#include "plan/box_tree.hpp"

#include <glm/mat3x3.hpp>
#include <gnomon/scene.hpp>
#include <gnomon/settings.hpp>
#include <map>
#include <set>
#include <unordered_map>

namespace gnomon {

/// A light that is on.
struct LightEntry {
    NodeId node; ///< Null for a light that the renderer adds.
    Light light;
    glm::dvec3 position{0.0};
    glm::dmat3 axes{1.0}; ///< World from light: a rotation.

    bool operator==(const LightEntry&) const = default;
};

/// The rule for which lights cast. `viewpointShutIn` is the guard for VRML worlds that are indoors.
bool castsShadows(const Light& light, ShadowMode mode, bool viewpointShutIn);

/// The lights that are on, with an index of where the lamps reach.
class LightTable {
public:
    /// Lights that the renderer adds.
    enum class Extra { key, headlight };
    struct Edit {
        std::uint32_t index;
        bool removed;
    };

    /// Reads a node's light. Returns true if the table changed.
    bool refresh(const Scene& scene, NodeId node);
    bool remove(NodeId node);
    void setExtra(Extra which, const std::optional<LightEntry>& entry);
    /// Makes the edits visible to `lampsIn` and `scopeOf`. Returns true if the scopes were renumbered.
    bool commit(const Scene& scene, bool ancestryChanged);

    const LightEntry& operator[](std::uint32_t index) const { return entries_[index]; }
    [[nodiscard]] const std::set<std::uint32_t>& suns() const { return suns_; }
    /// Appends the lamps whose range may touch `volume`, and returns the number of boxes tested.
    std::int64_t lampsIn(const Volume& volume, std::vector<std::uint32_t>& lamps) const {
        return lamps_.query(volume, lamps);
    }
    /// The scene's own lights.
    [[nodiscard]] int count() const { return int(byNode_.size()); }
    [[nodiscard]] int castingCount(ShadowMode mode, bool viewpointShutIn) const;
    /// What happened since the last call, in order. A removed entry's index may be in use again.
    std::vector<Edit> takeEdits();

    /// Scopes are numbered from 1 in tree order, so a sun lights a range of them. This is the innermost
    /// scope that holds `node`, or 0.
    [[nodiscard]] std::uint32_t scopeOf(const Scene& scene, NodeId node) const;
    /// The first and last scope that a sun lights.
    [[nodiscard]] glm::uvec2 scopesLitBy(const Light& sun) const;

private:
    /// What `castsShadows` looks at: sun or lamp, VRML or not, and the mark.
    using CastingKind = std::tuple<bool, bool, std::optional<bool>>;

    bool assign(std::uint32_t& index, const std::optional<LightEntry>& entry);
    void tally(const LightEntry& entry, int change);
    void numberScopes(const Scene& scene);

    Slots<LightEntry> entries_;
    std::unordered_map<std::uint32_t, std::uint32_t> byNode_;
    std::array<std::uint32_t, 2> extras_{kNoSlot, kNoSlot};
    std::set<std::uint32_t> suns_;
    BoxTree lamps_;
    std::map<CastingKind, int> kinds_;
    std::vector<Edit> edits_;
    std::map<NodeId, glm::uvec2> scopes_;
    bool scopesStale_ = false;
};

} // namespace gnomon
