#pragma once
#include <nlohmann/json.hpp>
#include <string>

namespace gnomon::app {

using Json = nlohmann::ordered_json;

/// Lines of pure ASCII, whatever bytes the names hold. An `indent` of -1 gives one line.
inline std::string jsonText(const Json& json, int indent = 2) {
    return json.dump(indent, ' ', true, Json::error_handler_t::replace) + '\n';
}

} // namespace gnomon::app
