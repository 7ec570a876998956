#include "app/output_guard.hpp"

#include <gnomon/error.hpp>

namespace gnomon::app {
namespace {

namespace fs = std::filesystem;

/// True for a picture that is there already and is not known to be ours.
bool mayBeATexture(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored) || endingOf(path) == ".exr" || endingOf(path) == ".json") return false;
    return !loadMetadata(path)["Software"].starts_with("Gnomon");
}

} // namespace

OutputGuard::OutputGuard(const RenderJob& job)
    : job_(job), makesFolders_(job.outputs.any(&OutputPattern::varies)), knowsEveryInput_(job.scenes.size() == 1) {
    inputs_.addFrom(job.settings);
    for (std::size_t i = 0; i < job.scenes.size(); ++i) {
        inputs_.add(job.scenes[i]);
        claim(job.outputs.files(namePartsOf(job.scenes[i].front(), i)));
    }
    claimed_.clear();
    if (!makesFolders_) check(job.outputs.files({}));
}

void OutputGuard::prepare(const ProductFiles& files) {
    claim(files);
    check(files);
}

void OutputGuard::claim(const ProductFiles& files) {
    for (const auto& [product, path] : files) {
        std::error_code ignored;
        if (fs::is_other(fs::status(path, ignored))) continue;
        if (claimed_.insert(fs::absolute(path).lexically_normal().string()).second) continue;
        throw UsageError("two outputs would both be " + path.string() +
                         "; tell them apart, as with {name}, {folder} or {index} in the name");
    }
}

void OutputGuard::check(const ProductFiles& files) {
    if (!writes(Product::reference) && files.contains(Product::reference)) inputs_.add(files.at(Product::reference));
    for (const auto& [product, path] : files) {
        if (!writes(product)) continue;
        std::error_code ignored; // `checkOutput` reports a folder that is not there.
        if (makesFolders_ || product == Product::reference) fs::create_directories(path.parent_path(), ignored);
        if (!knowsEveryInput_ && mayBeATexture(path)) learnEveryInput();
        inputs_.checkOutput(path);
    }
}

/// "{name}.png" can be the texture of a scene that comes later, and only loading that scene would tell.
void OutputGuard::learnEveryInput() {
    knowsEveryInput_ = true;
    const LoadOptions& given = job_.scene.load;
    const SceneOptions quietly{.load = {.assetRoot = given.assetRoot,
                                        .limits = given.limits,
                                        .log = [](Severity /*severity*/, std::string_view /*message*/) {}}};
    for (const std::vector<fs::path>& files : job_.scenes) {
        try {
            inputs_.add(loadScenes(files, quietly).files);
        } catch (const Error&) {
            continue; // It is reported when its turn comes.
        }
    }
}

} // namespace gnomon::app
