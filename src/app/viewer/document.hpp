#pragma once
#include "app/scene_options.hpp"
#include "app/viewer/file_watch.hpp"

#include <atomic>
#include <chrono>
#include <future>

namespace gnomon::app {

using ViewerClock = std::chrono::steady_clock;

/// Where a scene comes from: files, or a function.
struct Source {
    std::string name;                         ///< For the title and for pictures.
    std::vector<std::string> command;         ///< The words after "gnomon" that render it.
    std::vector<std::filesystem::path> files; ///< Empty if it is built.
    SceneOptions options{};
    std::function<Scene()> build{};
};

/// The source of one scene made of `files`, of which there is at least one.
Source sourceOfFiles(std::vector<std::filesystem::path> files, const SceneOptions& options);

/// The scene on show. It loads others on a thread, and loads it again when its files change.
class Document {
public:
    /// What became of a load.
    struct Outcome {
        bool fresh;                        ///< A new source, not the same again.
        std::vector<std::string> warnings; ///< Of the loader.
    };

    Document() = default;
    ~Document() { cancelled_ = true; }
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// Starts to load, and gives up any load under way. Unless `fresh`, the scene's time carries over.
    void open(Source source, bool fresh);
    void reload();
    /// Puts a scene that has loaded in the place of the old one. If it failed, throws, and the old one stays.
    std::optional<Outcome> update();

    [[nodiscard]] Scene& scene() { return scene_; }
    /// Of the scene on show. Empty before the first.
    [[nodiscard]] const std::optional<Source>& source() const { return source_; }
    [[nodiscard]] bool loading() const { return load_.valid(); }
    /// 0 to 1, once a load has taken long enough to be worth showing.
    [[nodiscard]] std::optional<float> progress() const;
    /// The name of what is loading.
    [[nodiscard]] const std::string& awaited() const { return running_.source.name; }

    /// Between looks at the files.
    static constexpr std::chrono::duration<double> kWatchPeriod{0.25};

private:
    struct Request {
        Source source;
        bool fresh = true;
    };

    void start(Request request);
    LoadedScene load();
    Outcome finish();

    Scene scene_;
    std::optional<Source> source_;
    FileWatch watch_;
    ViewerClock::time_point watched_;

    Request running_;
    std::optional<Request> waiting_;
    ViewerClock::time_point started_;
    std::vector<std::string> warnings_; ///< The loading thread's, until it ends.
    std::atomic<float> progress_ = 0.0f;
    std::atomic<bool> cancelled_ = false;
    std::future<LoadedScene> load_; ///< Last, so that it is waited for before the rest goes.
};

} // namespace gnomon::app
