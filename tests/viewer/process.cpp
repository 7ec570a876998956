#include "viewer/process.hpp"

#include "support/files.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace gnomon::test {

bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

Process::Process(const std::string& command, const std::filesystem::path& folder) {
    std::string script = R"sh(cd "$1" && exec >"$2/out" 2>"$2/err" && PATH=${3%/*}:$4:$PATH
        unset DISPLAY WAYLAND_DISPLAY $(env | grep -oE '^(GNOMON|OPENGLCONTEXT)_\w+')
        exec env )sh" + command;
    std::array<std::string, 8> words{"sh", "-c", script, "sh", folder, streams_.path(), GNOMON_PROGRAM, GNOMON_DEMOS};
    std::array<char*, words.size() + 1> arguments{};
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const int error = posix_spawn(&id_, "/bin/sh", nullptr, nullptr, arguments.data(), environ);
    if (error != 0) throw std::system_error(error, std::generic_category(), command);
}

Process::~Process() {
    if (!running()) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

int Process::wait() {
    eventually([this] { return !running(); });
    return status_.value_or(-1);
}

bool Process::running() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

std::string Process::out() const {
    return contentOf(streams_ / "out");
}

std::string Process::err() const {
    return contentOf(streams_ / "err");
}

double Process::cpuSeconds() const {
    clockid_t clock = 0;
    timespec used{};
    if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &used) != 0) throw Error("the process is gone");
    return double(used.tv_sec) + 1e-9 * double(used.tv_nsec);
}

} // namespace gnomon::test
