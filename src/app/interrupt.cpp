#include "app/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <unistd.h>

namespace gnomon::app {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<int> writers = 0;
std::atomic<int> heldSignal = 0;

void dieOf(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void onInterrupt(int signal) {
    if (heldSignal.exchange(signal) != 0 || writers == 0) dieOf(signal);
}

void stopWriting() {
    if (--writers == 0 && heldSignal != 0) dieOf(heldSignal);
}

} // namespace

void handleInterrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, onInterrupt) == SIG_IGN) std::signal(signal, SIG_IGN); // As under nohup.
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

Uninterrupted::Uninterrupted() {
    ++writers;
    if (heldSignal == 0) return;
    // The process is about to end: start nothing new.
    stopWriting();
    while (true) pause();
}

Uninterrupted::~Uninterrupted() {
    stopWriting();
}

} // namespace gnomon::app
