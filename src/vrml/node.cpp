#include "vrml/node.hpp"

#include <algorithm>
#include <cassert>
#include <glm/common.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/geometric.hpp>

namespace gnomon::vrml {

const Field* NodeType::field(std::string_view fieldName) const {
    const auto found = std::ranges::find(fields, fieldName, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

std::string_view NodeType::portName(std::string_view event) const {
    constexpr std::string_view kPrefix = "set_";
    constexpr std::string_view kSuffix = "_changed";
    if (field(event) != nullptr) return event;
    if (event.starts_with(kPrefix)) return event.substr(kPrefix.size());
    if (event.ends_with(kSuffix)) event.remove_suffix(kSuffix.size());
    return event;
}

void Node::set(const Field& field, const Value& value) {
    std::erase_if(settings, [&](const Setting& setting) { return setting.field == &field; });
    settings.push_back({&field, &value});
}

const Value* Node::given(std::string_view field) const {
    for (const Setting& setting : settings) {
        if (setting.field->name == field) return setting.value;
    }
    return nullptr;
}

const Value& Node::value(std::string_view field) const {
    if (const Value* found = given(field)) return *found;
    assert(type->field(field) != nullptr);
    return type->field(field)->initial;
}

glm::dvec4 Node::vec4(std::string_view field) const {
    return std::get<glm::dvec4>(value(field).data);
}

glm::dquat Node::rotation(std::string_view field) const {
    return quaternion(vec4(field));
}

glm::vec3 Node::color(std::string_view field) const {
    return glm::clamp(vec3(field), 0.0, 1.0);
}

std::span<const float> Node::floats(std::string_view field) const {
    return std::get<std::vector<float>>(value(field).data);
}

std::span<const std::int32_t> Node::integers(std::string_view field) const {
    return std::get<std::vector<std::int32_t>>(value(field).data);
}

std::span<const std::string> Node::strings(std::string_view field) const {
    return std::get<std::vector<std::string>>(value(field).data);
}

std::string_view Node::string(std::string_view field) const {
    const std::span<const std::string> all = strings(field);
    return all.empty() ? std::string_view() : all.front();
}

const Nodes& Node::nodes(std::string_view field) const {
    return std::get<Nodes>(value(field).data);
}

const Node* Node::child(std::string_view field) const {
    const Nodes& all = nodes(field);
    return all.empty() ? nullptr : &all.front()->builtIn();
}

const Node* Node::child(std::string_view field, std::string_view typeName) const {
    const Node* found = child(field);
    return found != nullptr && found->is(typeName) && found->kind() != Kind::prototype ? found : nullptr;
}

std::span<const Node* const> childrenOf(const Node& node) {
    if (!isGroup(node.kind())) return {};
    for (const std::string_view field : {"children", "choice", "level"}) {
        if (node.given(field) != nullptr && !node.nodes(field).empty()) return node.nodes(field);
    }
    return {};
}

glm::dquat quaternion(const glm::dvec4& axisAngle) {
    const glm::dvec3 axis(axisAngle);
    if (glm::length(axis) < 1e-100) return {1.0, 0.0, 0.0, 0.0};
    return glm::angleAxis(axisAngle.w, glm::normalize(axis));
}

} // namespace gnomon::vrml
