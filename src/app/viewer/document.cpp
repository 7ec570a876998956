#include "app/viewer/document.hpp"

#include <gnomon/error.hpp>
#include <utility>

namespace gnomon::app {

Source sourceOfFiles(std::vector<std::filesystem::path> files, const SceneOptions& options) {
    Source source{files.front().filename().string(), {"render"}, std::move(files), options};
    for (const auto& file : source.files) source.command.push_back(std::filesystem::absolute(file).string());
    return source;
}

void Document::open(Source source, bool fresh) {
    if (!loading()) {
        start({std::move(source), fresh});
        return;
    }
    cancelled_ = true;
    waiting_ = {std::move(source), fresh};
}

void Document::reload() {
    if (source_ && !loading()) open(*source_, false);
}

std::optional<Document::Outcome> Document::update() {
    if (!loading()) {
        if (ViewerClock::now() - watched_ < kWatchPeriod) return std::nullopt;
        watched_ = ViewerClock::now();
        if (watch_.poll()) reload();
        return std::nullopt;
    }
    if (load_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    if (!waiting_) return finish();
    start(*std::exchange(waiting_, std::nullopt));
    return std::nullopt;
}

std::optional<float> Document::progress() const {
    const bool slow = loading() && ViewerClock::now() - started_ > std::chrono::milliseconds(200);
    return slow ? std::optional(progress_.load()) : std::nullopt;
}

void Document::start(Request request) {
    running_ = std::move(request);
    watch_.add(running_.source.files); // Before reading, so that a save during the load is not missed.
    started_ = ViewerClock::now();
    warnings_.clear();
    progress_ = 0.0f;
    cancelled_ = false;
    load_ = std::async(std::launch::async, &Document::load, this);
}

LoadedScene Document::load() {
    const Source& source = running_.source;
    if (source.build) return {.scene = source.build()};
    SceneOptions options = source.options;
    options.load.log = [this](Severity severity, std::string_view message) {
        if (severity != Severity::info) warnings_.emplace_back(message);
    };
    options.load.progress = [this](float done) {
        if (cancelled_) throw FileError("the load was cancelled");
        progress_ = done;
    };
    return loadScenes(source.files, options);
}

Document::Outcome Document::finish() {
    LoadedScene loaded = load_.get();
    loaded.scene.setTime(running_.fresh ? running_.source.options.time.value_or(0.0) : scene_.time());
    scene_ = std::move(loaded.scene);
    source_ = running_.source;
    // Under the names that were given too: one may be a link that is later pointed elsewhere.
    loaded.files.insert(loaded.files.end(), source_->files.begin(), source_->files.end());
    watch_.keepOnly(loaded.files);
    return {running_.fresh, std::move(warnings_)};
}

} // namespace gnomon::app
