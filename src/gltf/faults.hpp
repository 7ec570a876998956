#pragma once
#include "assets/load_context.hpp"

#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::gltf {

/// A fault in the document. `loadGltf` puts the file's name before the message.
class Malformed : public Error {
public:
    using Error::Error;
};

/// Throws `Malformed`. Begin the message with the JSON path of the fault.
template <class... Args> [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Malformed(fmt::format(format, std::forward<Args>(args)...));
}

/// Warns of something in the document. Begin the message with its JSON path.
template <class... Args> void warn(LoadContext& context, fmt::format_string<Args...> format, Args&&... args) {
    context.warn(context.file().string() + ": " + fmt::format(format, std::forward<Args>(args)...));
}

} // namespace gnomon::gltf
