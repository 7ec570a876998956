#include "app/output_guard.hpp"
#include "app/pipeline.hpp"

#include <algorithm>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {
namespace {

bool allExist(const ProductFiles& files) {
    return std::ranges::all_of(files, [](const auto& entry) {
        std::error_code ignored;
        return std::filesystem::exists(entry.second, ignored);
    });
}

/// Walks a job's scenes, cameras and frames, loading each scene while the one before is drawn.
class Batch {
public:
    explicit Batch(const RenderJob& job) : job_(job), guard_(job), sceneOptions_(job.scene) {
        sceneOptions_.load.log = console_.sink();
    }

    bool run() {
        startLoadingFrom(0);
        if (!next_.valid()) return true;
        Pipeline pipeline(job_, console_); // The driver starts while the first scene loads.
        std::size_t badScenes = 0;
        while (next_.valid() && !pipeline.stopped()) {
            const std::size_t index = nextIndex_;
            std::future<LoadedScene> loading = std::move(next_);
            loading.wait();
            startLoadingFrom(index + 1);
            try {
                renderScene(index, loading.get(), pipeline);
            } catch (const std::exception& error) {
                if (job_.scenes.size() == 1) {
                    pipeline.finish();
                    throw;
                }
                reportBadScene(index, describeError(error));
                ++badScenes;
            }
        }
        const bool written = pipeline.finish();
        if (badScenes > 0) {
            console_.log(Severity::error, fmt::format("{} of {} scenes failed", badScenes, job_.scenes.size()));
        }
        return written && badScenes == 0;
    }

private:
    [[nodiscard]] std::string sourceOf(std::size_t index) const { return job_.scenes[index].front().string(); }

    void reportBadScene(std::size_t index, const std::string& message) {
        const std::string source = sourceOf(index);
        console_.log(Severity::error, message.starts_with(source) ? message : source + ": " + message);
    }

    void startLoadingFrom(std::size_t first) {
        for (nextIndex_ = first; nextIndex_ < job_.scenes.size(); ++nextIndex_) {
            if (!mayHaveWork(nextIndex_)) continue;
            next_ = std::async(std::launch::async, loadScenes, std::span(job_.scenes[nextIndex_]),
                               std::cref(sceneOptions_));
            return;
        }
    }

    /// False if it is clear, without loading the scene, that its pictures exist or belong to other shards.
    [[nodiscard]] bool mayHaveWork(std::size_t index) const {
        if (job_.everyCamera || job_.outputs.any(&OutputPattern::variesByCamera) || job_.sequence.followsDuration()) {
            return true;
        }
        const FrameRange frames = job_.sequence.frames(0.0);
        NameParts parts = namePartsOf(job_.scenes[index].front(), index);
        for (parts.frame = frames.first; parts.frame <= frames.last; ++parts.frame) {
            if (isWanted(parts, std::size_t(parts.frame - frames.first))) return true;
        }
        return false;
    }

    [[nodiscard]] bool isWanted(const NameParts& parts, std::size_t picture) const {
        return job_.shard.takes(parts.index, picture) && !(job_.skipExisting && allExist(job_.outputs.files(parts)));
    }

    /// Each camera's shot, with the label that file names give it.
    [[nodiscard]] std::vector<std::pair<Shot, std::string>> shotsOf(Scene& scene) const {
        const std::vector<NodeId> cameras = scene.cameras();
        std::vector<std::string> names(cameras.size());
        std::ranges::transform(cameras, names.begin(), [&](NodeId camera) { return scene.name(camera); });
        const std::vector<std::string> labels = cameraLabels(names);

        std::vector<std::pair<Shot, std::string>> shots;
        ViewOptions options = job_.view;
        if (job_.everyCamera) {
            for (std::size_t i = 0; i < cameras.size(); ++i) {
                options.camera = std::to_string(i);
                shots.emplace_back(Shot(scene, options, job_.settings.up), labels[i]);
            }
            if (!shots.empty()) return shots;
            options.camera = "fit";
        }
        Shot shot(scene, options, job_.settings.up);
        shot.holdThrough(scene, job_.sequence.overview(scene.time(), scene.duration()));
        const auto chosen = std::size_t(std::ranges::find(cameras, shot.cameraNode()) - cameras.begin());
        shots.emplace_back(shot, chosen < labels.size() ? labels[chosen] : "fit");
        return shots;
    }

    void renderScene(std::size_t index, LoadedScene loaded, Pipeline& pipeline) {
        Scene& scene = loaded.scene;
        guard_.addInputs(loaded.files);
        const double start = scene.time();
        const FrameRange frames = job_.sequence.frames(scene.duration() - start);
        const auto shots = shotsOf(scene);
        const auto names = job_.outputs.has(Product::ids) ? std::make_shared<const NodeNames>(scene) : nullptr;

        NameParts parts = namePartsOf(job_.scenes[index].front(), index);
        const std::size_t pictures = shots.size() * std::size_t(frames.count());
        for (std::size_t picture = 0; picture < pictures && !pipeline.stopped(); ++picture) {
            const auto& [shot, label] = shots[picture / std::size_t(frames.count())];
            parts.camera = label;
            parts.frame = frames.first + int(picture % std::size_t(frames.count()));
            if (!isWanted(parts, picture)) continue;
            showProgress(index, picture, pictures);
            checkOutputSize(shot.size(), job_.scene.load.limits.outputPixels);
            ProductFiles files = job_.outputs.files(parts);
            guard_.prepare(files);
            const Moment moment = job_.sequence.moment(parts.frame, start);
            scene.setTime(moment.time);
            pipeline.add(scene, {sourceOf(index), std::move(files), shot.view(scene, moment.turn), shot.size(),
                                 moment.time, names});
        }
    }

    void showProgress(std::size_t index, std::size_t picture, std::size_t pictures) {
        const std::size_t scenes = job_.scenes.size();
        if (scenes == 1 && pictures == 1) return;
        console_.showProgress((double(index) + double(picture) / double(pictures)) / double(scenes),
                              fmt::format("scene {}/{}, picture {}/{}", index + 1, scenes, picture + 1, pictures));
    }

    const RenderJob& job_;
    Console console_;
    OutputGuard guard_;
    SceneOptions sceneOptions_;
    std::size_t nextIndex_ = 0;
    std::future<LoadedScene> next_; ///< Last, so that it is waited for before the console and options go.
};

} // namespace

bool runBatch(const RenderJob& job) {
    return Batch(job).run();
}

} // namespace gnomon::app
