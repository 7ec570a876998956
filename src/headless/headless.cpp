#include "core/text.hpp"
#include "headless/egl_context.hpp"

#include <future>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon {
namespace {

constexpr std::string_view kSoftwareAdvice =
    "Install Mesa's software driver: on Debian or Ubuntu, apt install libegl-mesa0 libgl1-mesa-dri";
constexpr std::string_view kGpuAdvice =
    "Install its EGL driver (libegl-mesa0 and libgl1-mesa-dri, or libegl-nvidia0), and check that this user "
    "may open /dev/dri or /dev/nvidia*";

enum class Processor { gpu, cpu };

std::unique_ptr<EglContext> openFirst(Processor processor) {
    const bool software = processor == Processor::cpu;
    for (const EglDevice& device : eglDevices()) {
        if (device.software != software) continue;
        auto context = EglContext::open(device);
        if (context && context->device().software == software) return context;
    }
    return nullptr;
}

std::unique_ptr<EglContext> openNumbered(int index) {
    std::string found;
    int usable = 0;
    for (const EglDevice& device : eglDevices()) {
        auto context = EglContext::open(device);
        if (!context) continue;
        if (usable == index) return context;
        found += fmt::format("{} {}: {}", usable == 0 ? "" : ";", usable, context->device().name);
        ++usable;
    }
    if (usable == 0) throw DeviceError(fmt::format("there is no OpenGL 3.3 device. {}", kSoftwareAdvice));
    throw DeviceError(fmt::format("there is no device {}; this machine has{}", index, found));
}

std::unique_ptr<EglContext> openDevice(std::string_view device) {
    if (const auto index = parseNumber<int>(device); index && *index >= 0) return openNumbered(*index);
    if (device != "auto" && device != "gpu" && device != "cpu") {
        throw UsageError(fmt::format("the device is \"{}\", but must be auto, gpu, cpu or an index", device));
    }
    if (device != "cpu") {
        if (auto context = openFirst(Processor::gpu)) return context;
    }
    if (device == "gpu") throw DeviceError(fmt::format("no GPU offers OpenGL 3.3 through EGL. {}", kGpuAdvice));
    if (auto context = openFirst(Processor::cpu)) return context;
    throw DeviceError(fmt::format("no driver offers OpenGL 3.3 through EGL. {}", kSoftwareAdvice));
}

std::vector<HeadlessDevice> openEachDevice() {
    std::vector<HeadlessDevice> usable;
    for (const EglDevice& device : eglDevices()) {
        if (const auto context = EglContext::open(device)) usable.push_back(context->device());
    }
    eglReleaseThread();
    return usable;
}

} // namespace

std::vector<HeadlessDevice> headlessDevices() {
    // On a thread of its own, so that the caller's context stays current.
    return std::async(std::launch::async, openEachDevice).get();
}

struct HeadlessContext::Impl {
    std::unique_ptr<EglContext> context;
};

HeadlessContext::HeadlessContext(std::string_view device) : impl_(std::make_unique<Impl>(Impl{openDevice(device)})) {}
HeadlessContext::~HeadlessContext() = default;
HeadlessContext::HeadlessContext(HeadlessContext&&) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&&) noexcept = default;

void HeadlessContext::makeCurrent() const {
    if (!impl_->context->makeCurrent()) throw DeviceError("the OpenGL context is in use on another thread, or lost");
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the functions work only while a context lives.
GlLoader HeadlessContext::loader() const {
    return eglGetProcAddress;
}

} // namespace gnomon
