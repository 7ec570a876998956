#include "app/viewer/viewer.hpp"

#include "app/viewer/interface.hpp"
#include "app/viewer/overlay.hpp"

#include <algorithm>
#include <utility>

namespace gnomon::app {
namespace {

/// Seconds of rest before refining. Starting to refine redraws every shadow, so a pause in a gesture must not.
constexpr double kRestSeconds = 0.25;
constexpr double kLoadingPollSeconds = 0.02;
constexpr double kLongestFlightStep = 0.25;
constexpr glm::vec3 kEmptyColor{0.11f, 0.115f, 0.14f};

double secondsSince(ViewerClock::time_point start) {
    return std::chrono::duration<double>(ViewerClock::now() - start).count();
}

/// All that decides the picture.
struct Subject {
    View view;
    glm::ivec2 size{0};
    Settings settings;
    double time = 0.0;
    int loads = 0;
    int edits = 0;
    bool operator==(const Subject&) const = default;
};

/// Draws in real time while anything moves, then refines the picture, then sleeps.
class Viewer {
public:
    explicit Viewer(ViewerSetup setup) : workspace_(std::move(setup)) {}

    void run() {
        while (!workspace_.window.closing()) step();
    }

private:
    enum class Phase { moving, refining, idle };

    void step() {
        const std::vector<window::Event> events = workspace_.window.waitEvents(patience());
        const bool loaded = workspace_.updateDocument();
        workspace_.navigator.reshape(workspace_.window.size(), workspace_.settings().up);
        for (const window::Event& event : events) {
            Overlay::feed(event);
            controls_.handle(event, layOut());
        }
        hidden_ = workspace_.window.minimised();
        advance();
        if (hidden_) return;

        const bool changed = updatePhase(loaded);
        const bool news = workspace_.notices.update() || workspace_.document.progress() != progressShown_;
        if (changed || news || !events.empty() || phase_ == Phase::refining) paint();
    }

    /// Seconds that there is nothing to do for, unless the user acts.
    [[nodiscard]] double patience() const {
        if (!hidden_ && (animating_ || phase_ == Phase::refining)) return 0.0;
        if (workspace_.document.loading()) return kLoadingPollSeconds;
        const double rest = kRestSeconds - secondsSince(changed_);
        return phase_ == Phase::moving && rest > 0.0 ? rest : Document::kWatchPeriod.count();
    }

    void advance() {
        const double seconds = animating_ ? secondsSince(advanced_) : refreshPeriod_;
        advanced_ = ViewerClock::now();
        animating_ = !hidden_ && (workspace_.playhead.playing() || controls_.flying());
        if (hidden_) return;
        workspace_.playhead.advance(seconds);
        controls_.fly(std::min(seconds, kLongestFlightStep));
    }

    /// Returns true if the picture has changed.
    bool updatePhase(bool loaded) {
        const auto [view, size] = workspace_.navigator.viewport();
        const Subject now{
            view, size, workspace_.settings(), workspace_.scene.time(), workspace_.loads, workspace_.edits};
        const bool changed = std::exchange(subject_, now) != now;
        if (workspace_.loads == 0) return changed;
        if (changed) {
            changed_ = ViewerClock::now();
            phase_ = loaded && !animating_ ? Phase::refining : Phase::moving;
        } else if (phase_ == Phase::moving && !Overlay::pressed() && secondsSince(changed_) >= kRestSeconds) {
            phase_ = Phase::refining;
        }
        moved_ = changed;
        return changed;
    }

    void paint() {
        const ViewerClock::time_point started = ViewerClock::now();
        const bool realTime = phase_ == Phase::moving;
        paintScene();
        // Windows that fit their contents need a frame to measure them.
        layOut();
        layOut();
        Overlay::draw();
        progressShown_ = workspace_.document.progress();
        window::Window::finish();
        if (realTime && moved_) {
            recordFrame(secondsSince(started));
            changed_ = ViewerClock::now(); // However slow the frame, the rest starts after it.
        }
        workspace_.window.present();
    }

    void paintScene() {
        const Target target{.size = subject_.size};
        if (workspace_.loads == 0) {
            window::Window::clear(kEmptyColor);
        } else if (phase_ == Phase::moving) {
            workspace_.renderer.draw(workspace_.scene, subject_.view, target);
        } else {
            const bool complete = workspace_.renderer.refine(workspace_.scene, subject_.view, target);
            phase_ = complete ? Phase::idle : Phase::refining;
        }
    }

    void recordFrame(double seconds) {
        workspace_.renderer.reportFrameTime(seconds, refreshPeriod_);
        auto& graph = workspace_.frameMilliseconds;
        *std::shift_left(graph.begin(), graph.end(), 1) = float(1000.0 * seconds);
    }

    Captured layOut() {
        return overlay_.layOut([this] { interface_.layOut(workspace_); });
    }

    Workspace workspace_;
    Overlay overlay_{workspace_.window};
    Controls controls_{workspace_};
    Interface interface_;
    double refreshPeriod_ = window::Window::refreshPeriod();

    Subject subject_;
    Phase phase_ = Phase::idle;
    bool hidden_ = false;
    bool animating_ = false;
    bool moved_ = false;
    std::optional<float> progressShown_;
    ViewerClock::time_point advanced_;
    ViewerClock::time_point changed_;
};

} // namespace

void runViewer(ViewerSetup setup) {
    Viewer(std::move(setup)).run();
}

} // namespace gnomon::app
