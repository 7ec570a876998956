#pragma once
#include "assets/load_context.hpp"
#include "vrml/node.hpp"

#include <deque>
#include <string>
#include <unordered_set>

namespace gnomon::vrml {

/// Owns all that one load parses and expands. Nothing moves or goes until the load ends.
class Document {
public:
    explicit Document(LoadContext& context) : context_(context) {}

    [[nodiscard]] LoadContext& context() const { return context_; }

    const Source& add(Source source) { return sources_.emplace_back(std::move(source)); }
    NodeType& add(NodeType type) { return types_.emplace_back(std::move(type)); }
    Node& add(Node node) { return nodes_.emplace_back(std::move(node)); }
    const Value& add(Value value) { return values_.emplace_back(std::move(value)); }

    /// Warns of each message once, at the first place that gives cause.
    void warn(const Place& place, const std::string& message);

    /// Counts nodes that are about to be copied, and throws `LimitError` if there are too many.
    void spendCopies(std::uint64_t count);

    /// One level of recursion, in any stage. Throws `LimitError` if it is one too many.
    class Level {
    public:
        Level(Document& document, const Place& place);
        ~Level() { --depth_; }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

    private:
        std::uint64_t& depth_;
    };

private:
    LoadContext& context_;
    std::deque<Source> sources_;
    std::deque<NodeType> types_;
    std::deque<Node> nodes_;
    std::deque<Value> values_;
    std::unordered_set<std::string> warnings_;
    std::uint64_t copies_ = 0;
    std::uint64_t depth_ = 0;
};

} // namespace gnomon::vrml
