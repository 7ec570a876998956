#pragma once
#include <exception>
#include <gnomon/log.hpp>
#include <mutex>
#include <string>
#include <string_view>

namespace gnomon::app {

/// Writes to standard output. Throws `FileError` if that fails, so that a lost result is not a success.
void printResult(std::string_view bytes);

/// What to tell the user of an exception.
std::string describeError(const std::exception& error);

/// Standard error, shared between messages from any thread and, on a terminal, a progress bar.
class Console {
public:
    Console();
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    void log(Severity severity, std::string_view message);
    /// `log`, for as long as the console lives.
    [[nodiscard]] LogSink sink();
    /// `printResult`, clear of the bar.
    void print(std::string_view result);
    /// Shows 0 to 1 until the next message.
    void showProgress(double done, std::string_view label);

private:
    void eraseBar();

    std::mutex mutex_;
    LogSink log_ = standardErrorLog();
    bool terminal_;
    bool barShown_ = false;
};

} // namespace gnomon::app
