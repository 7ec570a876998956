#pragma once
#include <functional>
#include <string>
#include <string_view>

namespace gnomon {

/// How much a message matters. `error` is for faults that the driver reports while drawing.
enum class Severity { info, warning, error };

/// Receives the library's messages, one at a time, without a trailing newline. It may throw.
using LogSink = std::function<void(Severity, std::string_view)>;

/// The default sink: warnings and errors go to standard error, with control characters escaped.
LogSink standardErrorLog();

/// `text` with its control characters, and any bytes that are not UTF-8, escaped.
/// A name from a file then cannot drive a terminal.
std::string printable(std::string_view text);

} // namespace gnomon
