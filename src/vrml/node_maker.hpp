#pragma once
#include "vrml/document.hpp"

namespace gnomon::vrml {

/// Makes a VRML97 node that stands for `origin`, one field at a time.
class NodeMaker {
public:
    NodeMaker(std::string_view typeName, const Node& origin, Document& document);

    /// Shares a value that was read from the file.
    NodeMaker& share(std::string_view field, const Value& value);
    /// Shares the values that `origin` has in fields of the same names.
    NodeMaker& keep(std::initializer_list<std::string_view> fields);
    NodeMaker& set(std::string_view field, decltype(Value::data) data);
    NodeMaker& number(std::string_view field, double value) { return set(field, glm::dvec4(value)); }
    NodeMaker& flag(std::string_view field, bool value) { return number(field, value ? 1.0 : 0.0); }
    NodeMaker& vec3(std::string_view field, const glm::dvec3& value) { return set(field, glm::dvec4(value, 0.0)); }
    /// Null leaves the field empty.
    NodeMaker& child(std::string_view field, const Node* value);
    /// Takes the DEF name of `origin`.
    NodeMaker& named();

    [[nodiscard]] const Node* node() const { return &node_; }

private:
    const Node& origin_;
    Document& document_;
    Node& node_;
};

} // namespace gnomon::vrml
