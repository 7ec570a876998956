#include "app/command.hpp"
#include "app/render_job.hpp"
#include "app/settings_options.hpp"
#include "app/tolerance_options.hpp"

#include <gnomon/error.hpp>

namespace gnomon::app {
namespace {

/// Counting from 0, as Slurm arrays may, and from 1, as GNU parallel does, both cover the job: shard N is shard 0.
bool parseShard(std::string_view text, Shard& shard) {
    const std::vector<int> numbers = parseCounts(text, "/");
    if (numbers.size() != 2 || numbers[1] == 0 || numbers[0] > numbers[1]) return false;
    shard = {.index = std::size_t(numbers[0] % numbers[1]), .count = std::size_t(numbers[1])};
    return true;
}

class RenderCommand final : public Command {
public:
    [[nodiscard]] Synopsis synopsis() const override {
        return {"render", "Draw pictures or sequences, with no display.",
                R"(  gnomon render hall.glb -o hall.png
  gnomon render board.wrl lamps.gltf --up z --ground --size 1920x1080 -o board.jpg
  gnomon render hall.glb --reference expected/hall.png
  gnomon render models/*.glb --size 256x256 -o 'thumbnails/{name}.png'
  gnomon render hall.glb --camera all -o '{camera}.png' --depth '{camera}.exr'
  gnomon render vase.glb --turntable 120 --size 1280x720 -o - |
      ffmpeg -f rawvideo -pix_fmt rgba -s 1280x720 -r 30 -i - vase.mp4)"};
    }

    void declare(Options& options) override {
        options.files("SCENE", files_, 1, Options::kAnyNumber,
                      "glTF or VRML files. They make one scene, unless an output's name has {name}, {folder} or "
                      "{index}.");
        declareDevice(options, job_.device);
        options.group("Outputs");
        job_.outputs.declare(options);
        options.count("--quality", job_.jpegQuality, 1, 100, "Of a JPEG. Default: 92.");
        job_.view.declare(options);
        job_.scene.declare(options);
        declareBatch(options);
        options.group("Image tests");
        job_.outputs.declareReference(options);
        tolerance_.declare(options);
        settings_.declare(options);
    }

    int run() override {
        job_.settings = settings_.resolve();
        job_.reference = tolerance_.resolve();
        if (job_.outputs.has(Product::reference) && updateRequested()) job_.reference.update = true;
        job_.everyCamera = job_.view.camera == "all";
        const bool unplaced = job_.view.camera.empty() && !job_.view.eye && !job_.view.pose;
        if (job_.sequence.isTurntable() && unplaced) job_.view.camera = "fit";
        check();
        groupFiles();
        return runBatch(job_) ? kSuccess : kFailure;
    }

private:
    void declareBatch(Options& options) {
        options.group("Batches");
        job_.sequence.declare(options);
        options.add({"--with", "FILE", "Adds this file, of lights perhaps, to every scene. May be repeated.",
                     [this](std::string_view file) { return !extras_.emplace_back(file).empty(); }, "a file name"});
        options.add({"--shard", "I/N", "Renders one of N shares of the pictures. I counts from 0 or from 1.",
                     [this](std::string_view text) { return parseShard(text, job_.shard); }, "I/N, such as 2/8"});
        options.flag("--skip-existing", job_.skipExisting, "Leaves out each picture whose files are all there.");
    }

    void check() const {
        job_.view.check(job_.scene.load.limits.outputPixels);
        const bool manyFrames = job_.sequence.followsDuration() || job_.sequence.frames(0.0).count() > 1;
        job_.outputs.check(job_.everyCamera, manyFrames);
        const bool compares = job_.outputs.has(Product::reference);
        if (tolerance_.given() && !compares) throw UsageError("--tolerance, --exact and --update need --reference");
        if (job_.skipExisting && job_.outputs.streams()) throw UsageError("--skip-existing cannot go with -o -");
        if (job_.skipExisting && compares && !job_.reference.update) {
            throw UsageError("--skip-existing would pass pictures without comparing them; use it with --update only");
        }
    }

    void groupFiles() {
        if (job_.outputs.any(&OutputPattern::variesByScene)) {
            for (const std::filesystem::path& file : files_) job_.scenes.push_back({file});
        } else {
            job_.scenes = {files_};
        }
        for (auto& scene : job_.scenes) scene.insert(scene.end(), extras_.begin(), extras_.end());
    }

    std::vector<std::filesystem::path> files_;
    std::vector<std::filesystem::path> extras_;
    SettingsOptions settings_;
    ToleranceOptions tolerance_;
    RenderJob job_;
};

} // namespace

std::unique_ptr<Command> renderCommand() {
    return std::make_unique<RenderCommand>();
}

} // namespace gnomon::app
