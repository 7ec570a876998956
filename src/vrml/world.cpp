#include "vrml/world.hpp"

#include "vrml/library.hpp"

#include <algorithm>
#include <spdlog/fmt/fmt.h>
#include <unordered_map>
#include <utility>

namespace gnomon::vrml {
namespace {

// Far past any limit, and small enough that sums of it do not overflow.
constexpr std::uint64_t kCountless = 1ULL << 62U;

/// One copy of a `Body` in the making.
struct Frame {
    const Node* instance = nullptr; ///< Null for a file.
    std::unordered_map<const Node*, const Node*> namedCopies{};
    std::unordered_map<const Field*, const Value*> defaultCopies{};
};

class Expander {
public:
    explicit Expander(Document& document) : document_(document), library_(document) {}

    World world(Source source) {
        Nodes roots = contentOf(library_.add(std::move(source)));
        return {std::move(roots), std::move(routes_)};
    }

private:
    /// A file is expanded once, however often it is inlined.
    const Nodes& contentOf(const ParsedFile& file) {
        std::optional<Nodes>& content = files_[&file];
        if (!content) {
            document_.spendCopies(costOfInstances(file.body));
            Frame frame;
            content = copyBody(file.body, frame);
        }
        return *content;
    }

    std::uint64_t costOfInstances(const Body& body) {
        std::uint64_t total = 0;
        for (const NodeType* type : body.instances) total = std::min(total + costOf(*type), kCountless);
        return total;
    }

    /// How many statements an instance expands to, found without expanding it.
    std::uint64_t costOf(const NodeType& declared) {
        const NodeType* type = library_.definitionOf(declared);
        if (type == nullptr) return 0;
        const auto [entry, isNew] = costs_.try_emplace(type);
        std::optional<std::uint64_t>& cost = entry->second;
        if (isNew) {
            const Document::Level level(document_, type->place);
            cost = type->body.statements + costOfInstances(type->body);
        }
        if (!cost) fail(type->place, fmt::format("PROTO {:.80} contains itself", type->name));
        return *cost;
    }

    Nodes copyBody(const Body& body, Frame& frame) {
        Nodes roots = copyAll(body.roots, frame);
        for (const auto& [from, to] : body.routes) {
            const Route route{{copy(*from.node, frame), from.name}, {copy(*to.node, frame), to.name}};
            routes_.push_back(route);
        }
        return roots;
    }

    Nodes copyAll(Nodes nodes, Frame& frame) {
        for (const Node*& node : nodes) node = copy(*node, frame);
        return nodes;
    }

    const Value* copy(const Value& value, Frame& frame) {
        const auto* nodes = std::get_if<Nodes>(&value.data);
        if (nodes == nullptr) return &value;
        Nodes copies = copyAll(*nodes, frame);
        return copies == *nodes ? &value : &document_.add(Value{std::move(copies), value.place});
    }

    /// What no instance can change is shared, not copied, so that instances share their meshes.
    const Node* copy(const Node& node, Frame& frame) {
        if (!node.expands) return &node;
        if (const auto found = frame.namedCopies.find(&node); found != frame.namedCopies.end()) return found->second;
        const Document::Level level(document_, node.place);
        Node draft = node;
        bool differs = node.routed || !node.links.empty() || node.kind() == Kind::prototype;
        for (Setting& setting : draft.settings) {
            const Value* original = std::exchange(setting.value, copy(*setting.value, frame));
            differs |= setting.value != original;
        }
        const Node* result = &node;
        if (differs || node.kind() == Kind::inlineFile) result = &complete(document_.add(std::move(draft)), frame);
        if (!node.name.empty()) frame.namedCopies[&node] = result;
        return result;
    }

    Node& complete(Node& node, Frame& frame) {
        for (const Link& link : std::exchange(node.links, {})) connect(node, link, frame);
        if (node.kind() == Kind::prototype) instantiate(node);
        if (node.kind() == Kind::inlineFile) loadInline(node);
        return node;
    }

    void connect(Node& node, const Link& link, Frame& frame) {
        const Access access = link.outer->access;
        const Port inner{&node, link.port};
        const Port outer{frame.instance, link.outer->name};
        if (access == Access::eventIn || access == Access::exposedField) routes_.push_back({outer, inner});
        if (access == Access::eventOut || access == Access::exposedField) routes_.push_back({inner, outer});
        if (access == Access::field || access == Access::exposedField) {
            node.set(*node.type->field(link.port), argument(*link.outer, frame));
        }
    }

    const Value& argument(const Field& field, Frame& frame) {
        if (const Value* given = frame.instance->given(field.name)) return *given;
        const Value*& initial = frame.defaultCopies[&field];
        if (initial == nullptr) initial = copy(field.initial, frame);
        return *initial;
    }

    void instantiate(Node& instance) {
        const NodeType* type = library_.definitionOf(*instance.type);
        if (type == nullptr) return;
        for (const Setting& setting : instance.settings) {
            const Field* defined = type->field(setting.field->name);
            if (defined != nullptr && defined->type != setting.field->type) {
                fail(instance.type->place, fmt::format("\"{:.80}\" has another type in {}", defined->name,
                                                       type->place.source->path.filename().string()));
            }
        }
        Frame frame{&instance};
        const Nodes roots = copyBody(type->body, frame);
        if (!roots.empty()) instance.expansion = &roots.front()->builtIn();
    }

    void loadInline(Node& node) {
        const ParsedFile* file = library_.inlined(node.value("url"));
        if (file == nullptr) return;
        if (const auto found = files_.find(file); found != files_.end() && !found->second) {
            fail(node.place, "this Inline names a file that it is itself a part of");
        }
        const Value*& children = inlineChildren_[file];
        if (children == nullptr) children = &document_.add(Value{contentOf(*file), node.place});
        node.set(*node.type->field("children"), *children);
    }

    Document& document_;
    Library library_;
    std::vector<Route> routes_;
    std::unordered_map<const ParsedFile*, const Value*> inlineChildren_;
    /// In these two, an entry is empty while it is being worked out.
    std::unordered_map<const ParsedFile*, std::optional<Nodes>> files_;
    std::unordered_map<const NodeType*, std::optional<std::uint64_t>> costs_;
};

} // namespace

World readWorld(Source source, Document& document) {
    return Expander(document).world(std::move(source));
}

} // namespace gnomon::vrml
