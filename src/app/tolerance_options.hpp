#pragma once
#include "app/options.hpp"

#include <gnomon/reference.hpp>

namespace gnomon::app {

/// What `compare` and `render --reference` both take.
struct ToleranceOptions {
    std::optional<double> tolerance;
    bool exact = false;
    bool update = false;

    void declare(Options& options);
    [[nodiscard]] bool given() const { return tolerance || exact || update; }
    /// Throws `UsageError` if the options contradict each other.
    [[nodiscard]] ReferenceOptions resolve() const;
};

} // namespace gnomon::app
