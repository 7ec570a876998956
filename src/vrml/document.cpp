#include "vrml/document.hpp"

#include <gnomon/error.hpp>
#include <spdlog/fmt/fmt.h>

namespace gnomon::vrml {
namespace {

// However far the limit is raised, the stack is finite.
constexpr std::uint64_t kDeepestNesting = 2000;

// Each warning counts the lines before it.
constexpr std::size_t kMostLocatedWarnings = 128;

} // namespace

void Document::warn(const Place& place, const std::string& message) {
    if (warnings_.size() < kMostLocatedWarnings && warnings_.insert(message).second) {
        context_.warn(fmt::format("{}: {}", describe(place), toUtf8(message)));
    }
}

void Document::spendCopies(std::uint64_t count) {
    copies_ += count;
    context_.check(Limit::nodes, copies_);
}

Document::Level::Level(Document& document, const Place& place) : depth_(document.depth_) {
    document.context_.check(Limit::nesting, depth_ + 1);
    if (depth_ == kDeepestNesting) {
        throw LimitError(
            fmt::format("{}: past the fixed limit of {} levels of nesting in VRML", describe(place), kDeepestNesting));
    }
    ++depth_;
}

} // namespace gnomon::vrml
