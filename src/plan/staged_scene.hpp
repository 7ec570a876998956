#pragma once
#include "plan/scene_tables.hpp"
#include "scene/staging.hpp"

namespace gnomon {

/// The scene that a renderer is following: its tables, and the lights, floor and exposure added to it.
class StagedScene {
public:
    /// What `update` found.
    struct News {
        bool restarted = false; ///< The tables are new, so all that was derived from them must go.
        bool changed = false;
        std::int64_t nodes = 0;
    };

    /// Reads the scene's changes. Staging visits the whole scene, so only a still repeats it after every
    /// edit; in real time it waits for a large one.
    News update(Scene& scene, const View& view, const Settings& settings, bool still);

    [[nodiscard]] SceneTables& tables() { return *tables_; }
    [[nodiscard]] const Staging& staging() const { return staging_; }

private:
    /// All that staging reads of the settings.
    using StagingSettings = std::tuple<float, float, std::string, UpAxis, bool>;

    void read(const Scene& scene, News& news);
    [[nodiscard]] bool outgrewStaging(const Scene& scene) const;
    void stage(Scene& scene, const Settings& settings);

    ChangeFeed feed_;
    std::unique_ptr<SceneTables> tables_;
    Staging staging_;
    std::optional<StagingSettings> stagedFor_;
    bool editedSinceStaging_ = false;
    std::size_t stagedInstances_ = 0;
    std::size_t stagedLights_ = 0;
    bool stagedAtmosphere_ = false;
};

} // namespace gnomon
