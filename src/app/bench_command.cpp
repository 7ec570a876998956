#include "app/bench_report.hpp"
#include "app/command.hpp"
#include "app/console.hpp"
#include "app/input_files.hpp"
#include "app/renderer_log.hpp"
#include "app/save_picture.hpp"
#include "app/scene_options.hpp"
#include "app/settings_options.hpp"
#include "app/shot.hpp"

#include <chrono>
#include <ctime>
#include <future>
#include <gnomon/headless.hpp>

namespace gnomon::app {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kBenchFramesPerSecond = 60.0;
constexpr int kMostBenchFrames = 1'000'000;

double millisecondsSince(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// While there has been only one thread, the processor time used tells how long ago the process began.
Clock::time_point processStart() {
    const std::chrono::duration<double> used(double(std::clock()) / CLOCKS_PER_SEC);
    return Clock::now() - std::chrono::duration_cast<Clock::duration>(used);
}

class BenchCommand final : public Command {
public:
    [[nodiscard]] Synopsis synopsis() const override {
        return {"bench", "Time real-time frames, and print one line of JSON.",
                R"(  gnomon bench hall.glb --frames 600 --warmup 10
  gnomon bench hall.glb --size 1920x1080 --passes -o last.png)"};
    }

    void declare(Options& options) override {
        options.files("SCENE", files_, 1, Options::kAnyNumber, "glTF or VRML files, which make one scene.");
        options.count("--frames", frames_, 1, kMostBenchFrames, "Timed frames, 1/60 s apart. Default: 120.");
        options.count("--warmup", warmup_, 0, kMostBenchFrames, "Frames at --time before those. Default: 3.");
        options.flag("--passes", timePasses_, "Also times each pass. Waiting for each slows the whole.");
        options.path("-o,--output", "FILE", output_, "Saves the last frame, as .png or .jpg.");
        declareDevice(options, device_);
        view_.declare(options);
        scene_.declare(options);
        settings_.declare(options);
    }

    int run() override {
        const Clock::time_point started = processStart();
        const Settings settings = settings_.resolve();
        view_.check(scene_.load.limits.outputPixels);
        checkOutput(files_, settings);

        auto loading = std::async(std::launch::async, loadScenes, std::span(files_), std::cref(scene_));
        RendererLog log(standardErrorLog(), scene_.load.strict);
        const HeadlessContext context(device_);
        Renderer renderer(context.loader(), settings, log.sink());
        LoadedScene loaded = loading.get();
        checkOutput(loaded.files, settings);
        Scene& scene = loaded.scene;
        const Shot shot(scene, view_, settings.up);
        checkOutputSize(shot.size(), scene_.load.limits.outputPixels);

        const BenchRun timed = timeFrames(renderer, scene, shot, started);
        if (log.takeSpoilt()) return kFailure;
        if (!output_.empty()) {
            savePicture(output_, {renderer.offscreenImage(), describePicture(renderer, scene, shot.view(scene))});
        }
        printResult(benchReport(timed));
        return kSuccess;
    }

private:
    void checkOutput(std::span<const std::filesystem::path> files, const Settings& settings) const {
        if (output_.empty()) return;
        checkPictureName(output_);
        InputFiles inputs;
        inputs.add(files);
        inputs.addFrom(settings);
        inputs.checkOutput(output_);
    }

    BenchRun timeFrames(Renderer& renderer, Scene& scene, const Shot& shot, Clock::time_point started) const {
        BenchRun timed{.renderer = renderer.device().renderer, .size = shot.size(), .passesTimed = timePasses_};
        renderer.timePasses(timePasses_);
        const double start = scene.time();
        for (int frame = -warmup_; frame < frames_; ++frame) {
            const Clock::time_point before = Clock::now();
            scene.setTime(start + std::max(frame, 0) / kBenchFramesPerSecond);
            renderer.drawOffscreen(scene, shot.view(scene), shot.size());
            if (frame >= 0) timed.frames.push_back({millisecondsSince(before), renderer.stats()});
            if (frame == -warmup_) timed.firstFrameMilliseconds = millisecondsSince(started);
        }
        return timed;
    }

    std::vector<std::filesystem::path> files_;
    int frames_ = 120;
    int warmup_ = 3;
    bool timePasses_ = false;
    std::filesystem::path output_;
    std::string device_ = "auto";
    ViewOptions view_;
    SceneOptions scene_;
    SettingsOptions settings_;
};

} // namespace

std::unique_ptr<Command> benchCommand() {
    return std::make_unique<BenchCommand>();
}

} // namespace gnomon::app
