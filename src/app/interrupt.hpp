#pragma once

namespace gnomon::app {

/// Lets `Uninterrupted` hold back Ctrl-C and its like, and makes a file size limit an ordinary write error.
void handleInterrupts();

/// While one lives, Ctrl-C waits, so that no half-written draft is left behind. A second Ctrl-C does not wait.
/// A thread may hold only one at a time.
class Uninterrupted {
public:
    Uninterrupted();
    ~Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
};

} // namespace gnomon::app
