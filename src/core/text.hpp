#pragma once
#include <string>
#include <string_view>

namespace gnomon {

/// `text` with its control characters escaped, so that a name from a file cannot drive a terminal.
std::string printable(std::string_view text);

} // namespace gnomon
