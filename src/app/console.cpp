#include "app/console.hpp"

#include <cerrno>
#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>
#include <system_error>
#include <unistd.h>

namespace gnomon::app {

void printResult(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() || std::fflush(stdout) != 0) {
        throw FileError("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

std::string describeError(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

Console::Console() : terminal_(isatty(STDERR_FILENO) == 1) {}

Console::~Console() {
    eraseBar();
}

void Console::log(Severity severity, std::string_view message) {
    const std::scoped_lock lock(mutex_);
    eraseBar();
    log_(severity, message);
}

LogSink Console::sink() {
    return [this](Severity severity, std::string_view message) { log(severity, message); };
}

void Console::print(std::string_view result) {
    const std::scoped_lock lock(mutex_);
    eraseBar();
    printResult(result);
}

void Console::showProgress(double done, std::string_view label) {
    constexpr int kBarWidth = 30;
    if (!terminal_) return;
    const std::scoped_lock lock(mutex_);
    const std::string filled(static_cast<std::size_t>(done * kBarWidth), '#');
    fmt::print(stderr, "\r[{:<{}}] {:3.0f}%  {}\x1b[K", filled, kBarWidth, 100.0 * done, label);
    barShown_ = true;
}

void Console::eraseBar() {
    if (barShown_) std::fputs("\r\x1b[K", stderr);
    barShown_ = false;
}

} // namespace gnomon::app
