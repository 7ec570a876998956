#include "app/pipeline.hpp"

#include <algorithm>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>
#include <thread>
#include <utility>

namespace gnomon::app {
namespace {

/// A core each, while their pictures take modest memory.
std::size_t encodersFor(glm::ivec2 size) {
    constexpr std::size_t kPixelsInFlight = std::size_t{32} << 20U;
    const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
    return std::clamp<std::size_t>(kPixelsInFlight / std::size_t(size.x) / std::size_t(size.y), 1, cores);
}

std::optional<Verdict> encode(const RenderJob& job, const Order& order, Frame frame) {
    if (job.outputs.streams()) {
        const auto bytes = std::as_bytes(std::span(frame.color.pixels));
        printResult({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    return saveProducts(order, std::move(frame), job.jpegQuality, job.reference);
}

} // namespace

Pipeline::Pipeline(const RenderJob& job, Console& console)
    : job_(job), console_(console), log_(console.sink(), job.scene.load.strict), context_(job.device),
      renderer_(context_.loader(), job.settings, log_.sink()) {}

void Pipeline::add(Scene& scene, Order order) {
    if (job_.outputs.streams()) requireStreamSize(order.size);
    if (job_.outputs.has(Product::reference) && !job_.reference.update) {
        renderer_.setSettings(withRecordedExposure(job_.settings, order.files.at(Product::reference)));
    }
    log_.setSource(order.source);
    try {
        renderer_.submit(scene, order.view, order.size, job_.outputs.passes());
    } catch (...) {
        log_.takeSpoilt(); // Not the next picture's fault.
        throw;
    }
    order.metadata = describePicture(renderer_, scene, order.view);
    if (auto earlier = std::exchange(submitted_, Submitted{std::move(order), log_.takeSpoilt()})) {
        collect(std::move(*earlier));
    }
}

bool Pipeline::finish() {
    if (auto last = std::exchange(submitted_, std::nullopt); last && !stopped_) collect(std::move(*last));
    waitForEncoders(0);
    return !failed_;
}

void Pipeline::requireStreamSize(glm::ivec2 size) {
    if (streamSize_.value_or(size) != size) {
        throw UsageError(fmt::format("this camera's pictures are {}x{}, but the stream's are {}x{}; give --size",
                                     size.x, size.y, streamSize_->x, streamSize_->y));
    }
    streamSize_ = size;
}

void Pipeline::collect(Submitted submitted) {
    log_.setSource(submitted.order.source);
    Frame frame = renderer_.collect();
    if (log_.takeSpoilt() || submitted.spoilt) {
        failed_ = true;
        return;
    }
    // A stream has one encoder, to keep its frames in order.
    waitForEncoders(job_.outputs.streams() ? 0 : encodersFor(submitted.order.size) - 1);
    if (stopped_) return;
    encoders_.push_back(
        std::async(std::launch::async, encode, std::cref(job_), std::move(submitted.order), std::move(frame)));
}

void Pipeline::waitForEncoders(std::size_t leave) {
    for (; encoders_.size() > leave; encoders_.pop_front()) {
        try {
            if (const std::optional<Verdict> verdict = encoders_.front().get()) {
                console_.print(verdict->report);
                failed_ = failed_ || !verdict->passed;
            }
        } catch (const std::exception& error) {
            console_.log(Severity::error, describeError(error));
            failed_ = stopped_ = true;
        }
    }
}

} // namespace gnomon::app
