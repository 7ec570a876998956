#pragma once
#include <string>
#include <string_view>

namespace gnomon {

/// What comes before the colon of an absolute URI, in lower case. Empty for a relative one.
std::string uriScheme(std::string_view uri);

/// `text` with each %XX replaced by its byte. Other percent signs stay.
std::string percentDecoded(std::string_view text);

/// True if the URI holds its content itself.
bool isDataUri(std::string_view uri);

/// The bytes in a data: URI (RFC 2397). Throws `FileError` if it is malformed.
std::string dataUriContent(std::string_view uri);

} // namespace gnomon
