#pragma once
#include <chrono>
#include <deque>
#include <gnomon/log.hpp>

namespace gnomon::app {

/// The latest messages to show over the picture. Warnings and errors also go to standard error.
class Notices {
public:
    struct Notice {
        Severity severity;
        std::string text;
        std::chrono::steady_clock::time_point posted;
    };

    /// An error stays until `clear`. The rest go by themselves, and news replaces the news before it.
    void post(Severity severity, std::string_view message);
    /// Returns false if there was no warning or error.
    bool clear();
    /// Drops those that have had their time. Returns true if what is shown has changed since the last call.
    bool update();
    [[nodiscard]] const std::deque<Notice>& shown() const { return shown_; }

private:
    LogSink log_ = standardErrorLog();
    std::deque<Notice> shown_;
    bool changed_ = false;
};

} // namespace gnomon::app
