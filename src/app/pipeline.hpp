#pragma once
#include "app/console.hpp"
#include "app/render_job.hpp"
#include "app/renderer_log.hpp"

#include <deque>
#include <future>
#include <gnomon/headless.hpp>

namespace gnomon::app {

/// Turns orders into files. While one picture is drawn, the one before is read back and earlier ones are encoded.
class Pipeline {
public:
    /// Opens the device.
    Pipeline(const RenderJob& job, Console& console);

    /// Starts a picture of `scene` as it is posed. The scene may change, or go, once this returns.
    void add(Scene& scene, Order order);
    /// True once a file could not be written. The rest would fare no better.
    [[nodiscard]] bool stopped() const { return stopped_; }
    /// Waits for every file. Returns false if any picture failed.
    bool finish();

private:
    struct Submitted {
        Order order;
        bool spoilt = false;
    };

    void requireStreamSize(glm::ivec2 size);
    void collect(Submitted submitted);
    void waitForEncoders(std::size_t leave);

    const RenderJob& job_;
    Console& console_;
    RendererLog log_;
    HeadlessContext context_;
    Renderer renderer_;
    std::optional<Submitted> submitted_;
    std::deque<std::future<std::optional<Verdict>>> encoders_;
    std::optional<glm::ivec2> streamSize_;
    bool failed_ = false;
    bool stopped_ = false;
};

} // namespace gnomon::app
