#include "vrml/node_maker.hpp"

#include "vrml/node_types.hpp"

#include <algorithm>

namespace gnomon::vrml {

NodeMaker::NodeMaker(std::string_view typeName, const Node& origin, Document& document)
    : origin_(origin), document_(document), node_(document.add(Node{defaultNode(typeName).type, {}, origin.place})) {
    node_.expands = node_.kind() == Kind::inlineFile;
}

NodeMaker& NodeMaker::share(std::string_view field, const Value& value) {
    node_.set(*node_.type->field(field), value);
    if (const auto* children = std::get_if<Nodes>(&value.data))
        node_.expands |= std::ranges::any_of(*children, &Node::expands);
    return *this;
}

NodeMaker& NodeMaker::keep(std::initializer_list<std::string_view> fields) {
    for (const std::string_view field : fields) share(field, origin_.value(field));
    return *this;
}

NodeMaker& NodeMaker::set(std::string_view field, decltype(Value::data) data) {
    return share(field, document_.add(Value{std::move(data), origin_.place}));
}

NodeMaker& NodeMaker::child(std::string_view field, const Node* value) {
    return value != nullptr ? set(field, Nodes{value}) : *this;
}

NodeMaker& NodeMaker::named() {
    node_.name = origin_.name;
    return *this;
}

} // namespace gnomon::vrml
