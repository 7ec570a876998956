#include "app/tolerance_options.hpp"

#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::app {

void ToleranceOptions::declare(Options& options) {
    options.number("--tolerance", "STEPS", tolerance, {0.0, 255.0},
                   fmt::format("The error allowed in any patch, in 8-bit steps. Default: {}.", kDefaultTolerance));
    options.flag("--exact", exact, "Allows no pixel to differ.");
    options.flag("--update", update, "Rewrites the reference, and passes.");
}

ReferenceOptions ToleranceOptions::resolve() const {
    if (exact && tolerance) throw UsageError("--exact cannot go with --tolerance");
    return {.tolerance = exact ? kExact : tolerance.value_or(kDefaultTolerance), .update = update};
}

} // namespace gnomon::app
