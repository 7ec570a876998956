#pragma once
#include "app/outputs.hpp"
#include "app/save_picture.hpp"
#include "app/scene_options.hpp"
#include "app/sequence.hpp"

namespace gnomon::app {

/// The part of a job that one process does.
struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;

    /// Deals the pictures out in turn, each scene starting one further on. It needs no knowledge of other scenes.
    [[nodiscard]] bool takes(std::size_t scene, std::size_t picture) const {
        return (scene + picture) % count == index;
    }
};

/// All that `gnomon render` was asked to do.
struct RenderJob {
    std::vector<std::vector<std::filesystem::path>> scenes; ///< The files of each.
    SceneOptions scene;
    ViewOptions view;
    bool everyCamera = false;
    Sequence sequence;
    Outputs outputs;
    int jpegQuality = kDefaultJpegQuality;
    ReferenceOptions reference{.update = false};
    Shard shard;
    bool skipExisting = false;
    Settings settings;
    std::string device = "auto";
};

/// Renders the job's pictures, going on past a bad scene. Returns false if any failed.
bool runBatch(const RenderJob& job);

} // namespace gnomon::app
