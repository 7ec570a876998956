#include "vrml/parser.hpp"

#include <algorithm>
#include <ranges>
#include <spdlog/fmt/fmt.h>
#include <unordered_map>

namespace gnomon::vrml {
namespace {

// Fields are found by linear search.
constexpr std::size_t kMostPrototypeFields = 1024;

std::optional<Access> accessOf(std::string_view keyword) {
    if (keyword == "field" || keyword == "initializeOnly") return Access::field;
    if (keyword == "exposedField" || keyword == "inputOutput") return Access::exposedField;
    if (keyword == "eventIn" || keyword == "inputOnly") return Access::eventIn;
    if (keyword == "eventOut" || keyword == "outputOnly") return Access::eventOut;
    return std::nullopt;
}

bool holdsValue(Access access) {
    return access == Access::field || access == Access::exposedField;
}

/// The names that a file or a PROTO body defines.
struct Scope {
    Body* body = nullptr;
    const NodeType* interface = nullptr; ///< What IS refers to.
    std::unordered_map<std::string_view, Node*> nodes{};
    std::unordered_map<std::string_view, const NodeType*> prototypes{};
};

class Parser {
public:
    Parser(const Source& source, Dialect dialect, Document& document)
        : lexer_({&source, 0}), dialect_(dialect), document_(document) {}

    ParsedFile file() {
        scopes_.push_back({&file_.body});
        while (!lexer_.atEnd()) {
            if (!skipX3dStatement() && !declaration()) nodeStatement(file_.body.roots);
        }
        return std::move(file_);
    }

private:
    Scope& scope() { return scopes_.back(); }

    bool skipX3dStatement() {
        if (lexer_.accept("PROFILE") || lexer_.accept("COMPONENT")) {
            lexer_.word("a name");
        } else if (lexer_.accept("META")) {
            lexer_.string();
            lexer_.string();
        } else {
            return false;
        }
        return true;
    }

    /// Reads a ROUTE, PROTO or EXTERNPROTO, if one is next.
    bool declaration() {
        if (dialect_ == Dialect::vrml1) return false;
        if (lexer_.accept("ROUTE")) {
            route();
        } else if (lexer_.accept("PROTO")) {
            prototype(false);
        } else if (lexer_.accept("EXTERNPROTO")) {
            prototype(true);
        } else {
            return false;
        }
        return true;
    }

    void route() {
        const Port from = port();
        if (!lexer_.accept("TO")) lexer_.expected("TO");
        const Port to = port();
        ++scope().body->statements;
        if (from.node != nullptr && to.node != nullptr) scope().body->routes.push_back({from, to});
    }

    /// "node.event". The name may hold dots of its own, and the last dot may have spaces around it.
    Port port() {
        const Place place = lexer_.place();
        std::string_view name = lexer_.word("a node's name");
        std::string_view event;
        if (!lexer_.accept('.')) {
            const std::size_t dot = name.rfind('.');
            if (dot == std::string_view::npos) lexer_.expected("'.' and an event's name");
            event = name.substr(dot + 1);
            name = name.substr(0, dot);
        }
        if (event.empty()) event = lexer_.word("an event's name");
        Node* node = definition(name, place);
        if (node == nullptr) return {};
        node->routed = true;
        return {node, node->type->portName(event)};
    }

    Node* definition(std::string_view name, const Place& place) {
        const auto found = scope().nodes.find(name);
        if (found != scope().nodes.end()) return found->second;
        document_.warn(place, fmt::format("no node is named \"{:.80}\" here; what refers to it is skipped", name));
        return nullptr;
    }

    void prototype(bool external) {
        const Place place = lexer_.place();
        const Document::Level level(document_, place);
        NodeType& type = document_.add(NodeType{lexer_.word("the prototype's name"), Kind::prototype, place});
        scopes_.push_back({&type.body});
        lexer_.expect('[');
        while (!lexer_.accept(']')) interfaceField(type, external);
        if (external) {
            type.urls = readValue(lexer_, {Syntax::string, 1, true});
        } else {
            scope().interface = &type;
            lexer_.expect('{');
            while (!lexer_.accept('}')) {
                if (!declaration()) nodeStatement(type.body.roots);
            }
        }
        scopes_.pop_back();
        scope().prototypes[type.name] = &type;
        if (scopes_.size() == 1) file_.prototypes.push_back(&type);
    }

    void interfaceField(NodeType& type, bool external) {
        if (type.fields.size() == kMostPrototypeFields) {
            fail(lexer_.place(), fmt::format("a prototype may have at most {} fields", kMostPrototypeFields));
        }
        const std::optional<Access> access = accessOf(lexer_.peekWord());
        if (!access) lexer_.expected("field, exposedField, eventIn, eventOut or ']'");
        lexer_.word("a keyword");
        const std::optional<FieldType> written = fieldType(lexer_.peekWord());
        if (!written) lexer_.expected("a field type, such as SFVec3f");
        lexer_.word("a field type");
        Field field{lexer_.word("the field's name"), *written, *access};
        if (!external && holdsValue(*access)) field.initial = value(*written);
        type.fields.push_back(std::move(field));
    }

    Value value(const FieldType& type) {
        if (type.syntax != Syntax::node) return readValue(lexer_, type);
        const Place place = lexer_.place();
        Nodes nodes;
        if (lexer_.accept('[')) {
            while (!lexer_.accept(']')) {
                if (!declaration()) nodeStatement(nodes);
            }
        } else {
            nodeStatement(nodes);
        }
        return {std::move(nodes), place};
    }

    void nodeStatement(Nodes& siblings) {
        const Place place = lexer_.place();
        ++scope().body->statements;
        if (lexer_.accept("NULL")) return;
        if (lexer_.accept("USE")) {
            if (const Node* used = use(place)) siblings.push_back(used);
            return;
        }
        const Document::Level level(document_, place);
        std::string_view name;
        // Pasting a file in the place of its Inline leaves two DEFs.
        while (lexer_.accept("DEF")) name = lexer_.word("a name after DEF");
        if (lexer_.atNumber()) lexer_.expected("a node");
        const std::string_view typeName = lexer_.word("a node");
        lexer_.expect('{');
        Node& node = document_.add(Node{&typeNamed(typeName, place), name, place});
        if (!name.empty()) scope().nodes[name] = &node;
        nodeBody(node);
        siblings.push_back(&node);
        if (place.source->path.native() == document_.context().file().native()) {
            document_.context().progress(kParsingShare * float(place.offset) / float(place.source->text.size()));
        }
    }

    const Node* use(const Place& place) {
        const std::string_view name = lexer_.word("a name after USE");
        const Node* node = sharedFromFile(name);
        if (node == nullptr) node = definition(name, place);
        if (std::ranges::find(open_, node) == open_.end()) return node;
        // A Script may hold the group that it is in, and so may a PROTO around a Script.
        const Kind holder = open_.back()->kind();
        if (holder == Kind::skipped || holder == Kind::prototype) return nullptr;
        fail(place, fmt::format("\"{:.80}\" is used inside itself", name));
    }

    /// A node outside the PROTO being read, which the default of one of its fields may USE.
    const Node* sharedFromFile(std::string_view name) {
        if (scope().interface != nullptr || scope().nodes.contains(name)) return nullptr;
        const auto found = scopes_.front().nodes.find(name);
        return found == scopes_.front().nodes.end() || found->second->expands ? nullptr : found->second;
    }

    const NodeType& typeNamed(std::string_view name, const Place& place) {
        for (const Scope& outer : std::views::reverse(scopes_)) {
            const auto found = outer.prototypes.find(name);
            if (found == outer.prototypes.end()) continue;
            scope().body->instances.push_back(found->second);
            return *found->second;
        }
        if (const NodeType* type = builtInType(dialect_, name)) return *type;
        const bool insideSkipped = !open_.empty() && open_.back()->kind() == Kind::skipped;
        if (!insideSkipped && !name.starts_with("Metadata")) {
            document_.warn(place, fmt::format("{:.80} nodes are not supported, and are skipped", name));
        }
        return skippedType();
    }

    void nodeBody(Node& node) {
        open_.push_back(&node);
        if (node.kind() == Kind::skipped) {
            skipUntil('}');
        } else {
            fields(node);
        }
        open_.pop_back();

        node.expands = node.kind() == Kind::prototype || node.kind() == Kind::inlineFile || !node.links.empty() ||
                       (scopes_.size() > 1 && !node.name.empty());
        for (const Setting& setting : node.settings) {
            const auto* children = std::get_if<Nodes>(&setting.value->data);
            node.expands |= children != nullptr && std::ranges::any_of(*children, &Node::expands);
        }
    }

    void fields(Node& node) {
        Nodes bare;
        while (!lexer_.accept('}')) {
            if (isGroup(node.kind()) && lexer_.atNode()) {
                nodeStatement(bare);
            } else if (!declaration()) {
                fieldStatement(node);
            }
        }
        if (!bare.empty()) adopt(node, bare);
    }

    // Children stand directly in a group in VRML 1.0, and by mistake in hand-written VRML97.
    void adopt(Node& group, const Nodes& bare) {
        if (dialect_ == Dialect::vrml97) {
            document_.warn(group.place, "this group has a node outside any field, which is taken as a child");
        }
        Nodes children = group.nodes("children");
        children.insert(children.end(), bare.begin(), bare.end());
        group.set(*group.type->field("children"), document_.add(Value{std::move(children), group.place}));
    }

    void fieldStatement(Node& node) {
        const Place place = lexer_.place();
        if (lexer_.atNumber() || lexer_.peekWord().empty()) expectedField(node, lexer_);
        const std::string_view name = lexer_.word("a field");
        if (lexer_.accept("IS")) {
            link(node, name, place);
        } else if (const Field* field = node.type->field(name)) {
            node.set(*field, document_.add(value(field->type)));
        } else {
            if (!skipValue()) expectedField(node, Lexer(place));
            if (name != "metadata") warnOfField(node, name, place);
        }
    }

    [[noreturn]] static void expectedField(const Node& node, const Lexer& at) {
        at.expected(fmt::format("a field of {:.80} or '}}'", node.type->name));
    }

    void warnOfField(const Node& node, std::string_view name, const Place& place) {
        document_.warn(place, fmt::format("{:.80} has no field \"{:.80}\"; it is ignored", node.type->name, name));
    }

    void link(Node& node, std::string_view name, const Place& place) {
        if (scope().interface == nullptr) fail(place, "IS may be used only in the body of a PROTO");
        const Field* outer = scope().interface->field(lexer_.peekWord());
        if (outer == nullptr) lexer_.expected(fmt::format("a field of PROTO {:.80}", scope().interface->name));
        lexer_.word("a field");
        ++scope().body->statements;
        const std::string_view port = node.type->portName(name);
        if (holdsValue(outer->access)) {
            const Field* inner = node.type->field(port);
            if (inner == nullptr) {
                warnOfField(node, name, place);
                return;
            }
            if (inner->type != outer->type) {
                fail(place, fmt::format(R"("{:.80}" and "{:.80}" have different types)", name, outer->name));
            }
        }
        node.links.push_back({port, outer});
    }

    /// Reads past a value of unknown type. False if what follows is no value.
    bool skipValue() {
        if (lexer_.accept('[')) {
            skipUntil(']');
        } else if (lexer_.atNumber()) {
            while (lexer_.atNumber()) lexer_.word("a number");
        } else if (lexer_.peek() == '"' || lexer_.atNode()) {
            skipToken('}');
        } else if (dialect_ == Dialect::vrml1) {
            readValue(lexer_, {Syntax::word});
        } else {
            return lexer_.accept("TRUE") || lexer_.accept("FALSE") || lexer_.accept("NULL");
        }
        return true;
    }

    void skipUntil(char closing) {
        while (!lexer_.accept(closing)) {
            if (lexer_.accept('[')) {
                const Document::Level level(document_, lexer_.place());
                skipUntil(']');
            } else if (!declaration()) {
                skipToken(closing);
            }
        }
    }

    // Nodes are parsed even here, because the rest of the file may USE them.
    void skipToken(char closing) {
        if (lexer_.peek() == '"') {
            lexer_.string();
        } else if (lexer_.atNode()) {
            Nodes unused;
            nodeStatement(unused);
        } else {
            lexer_.word(closing == '}' ? "'}'" : "']'");
        }
    }

    Lexer lexer_;
    Dialect dialect_;
    Document& document_;
    ParsedFile file_;
    std::deque<Scope> scopes_;
    Nodes open_; ///< The nodes whose closing brace is still to come.
};

} // namespace

ParsedFile parse(const Source& source, Dialect dialect, Document& document) {
    return Parser(source, dialect, document).file();
}

} // namespace gnomon::vrml
