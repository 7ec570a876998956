#include <gnomon/version.hpp>

namespace gnomon {

std::string_view version() {
    return GNOMON_VERSION;
}

} // namespace gnomon
