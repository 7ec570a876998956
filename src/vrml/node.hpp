#pragma once
#include "vrml/field.hpp"

#include <glm/ext/quaternion_double.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace gnomon::vrml {

/// What a node does. Types that draw alike, such as Group, Anchor and Collision, share a kind.
enum class Kind {
    skipped,
    prototype,
    data, ///< Read only through the node that holds it.
    group,
    transform,
    matrixTransform,
    switchGroup,
    lod,
    billboard,
    inlineFile,
    shape,
    box,
    cone,
    cylinder,
    sphere,
    faceSet,
    lineSet,
    pointSet,
    elevationGrid,
    extrusion,
    text,
    imageTexture,
    pixelTexture,
    directionalLight,
    pointLight,
    spotLight,
    viewpoint,
    orthoViewpoint,
    navigationInfo,
    background,
    fog,
    timeSensor,
    interpolator,
};

constexpr bool isGroup(Kind kind) {
    return kind >= Kind::group && kind <= Kind::inlineFile;
}
constexpr bool isGeometry(Kind kind) {
    return kind >= Kind::box && kind <= Kind::text;
}
constexpr bool isLight(Kind kind) {
    return kind >= Kind::directionalLight && kind <= Kind::spotLight;
}
constexpr bool isBindable(Kind kind) {
    return kind >= Kind::viewpoint && kind <= Kind::fog;
}

/// Which events a field takes part in.
enum class Access { field, exposedField, eventIn, eventOut };

/// One entry of a node type's interface.
struct Field {
    std::string_view name;
    FieldType type;
    Access access = Access::field; ///< A built-in field is exposed if an interpolator can drive it.
    Value initial{};
};

/// One end of a ROUTE. The name has no "set_" or "_changed", unless a PROTO declares it so.
struct Port {
    const Node* node = nullptr;
    std::string_view name;
    auto operator<=>(const Port&) const = default;
};

struct Route {
    Port from;
    Port to;
};

struct NodeType;

/// The statements of a file or of a PROTO.
struct Body {
    Nodes roots;
    std::vector<Route> routes;
    std::vector<const NodeType*> instances; ///< The type of each PROTO instance written here.
    std::uint64_t statements = 0;           ///< Nodes, USEs, ROUTEs and ISes: what one copy costs.
};

/// A built-in type, a PROTO or an EXTERNPROTO.
struct NodeType {
    std::string_view name;
    Kind kind = Kind::skipped;
    Place place{};
    std::vector<Field> fields{};
    Body body{};                 ///< Of a PROTO.
    std::optional<Value> urls{}; ///< Of an EXTERNPROTO.

    /// Null if there is none of that name.
    [[nodiscard]] const Field* field(std::string_view fieldName) const;
    /// The `Port::name` for an event as a file spells it.
    [[nodiscard]] std::string_view portName(std::string_view event) const;
};

/// A value given to a field.
struct Setting {
    const Field* field;
    const Value* value;
};

/// "port IS outer".
struct Link {
    std::string_view port;
    const Field* outer;
};

/// A node as it was written. Nodes and values belong to a `Document`, and are shared freely.
struct Node {
    const NodeType* type = nullptr;
    std::string_view name{};
    Place place{};
    std::vector<Setting> settings{};
    std::vector<Link> links{};
    const Node* expansion = nullptr; ///< The built-in node that a PROTO instance stands for.
    bool expands = false;            ///< It, or a node below it, may differ between copies of its `Body`.
    bool routed = false;             ///< A ROUTE names it.

    [[nodiscard]] Kind kind() const { return type->kind; }
    [[nodiscard]] bool is(std::string_view typeName) const { return type->name == typeName; }
    /// Itself, unless it is a PROTO instance.
    [[nodiscard]] const Node& builtIn() const { return expansion != nullptr ? *expansion : *this; }

    void set(const Field& field, const Value& value);
    /// Null if the file gave none.
    [[nodiscard]] const Value* given(std::string_view field) const;
    /// What the file gave, or the default. The type must have the field.
    [[nodiscard]] const Value& value(std::string_view field) const;

    /// `value`, in the form that the field's type implies.
    [[nodiscard]] glm::dvec4 vec4(std::string_view field) const;
    [[nodiscard]] glm::dvec3 vec3(std::string_view field) const { return vec4(field); }
    [[nodiscard]] glm::dvec2 vec2(std::string_view field) const { return vec4(field); }
    [[nodiscard]] double number(std::string_view field) const { return vec4(field).x; }
    [[nodiscard]] bool flag(std::string_view field) const { return number(field) != 0.0; }
    [[nodiscard]] glm::dquat rotation(std::string_view field) const;
    /// These two clamp to 0 to 1.
    [[nodiscard]] glm::vec3 color(std::string_view field) const;
    [[nodiscard]] float fraction(std::string_view field) const { return color(field).x; }
    [[nodiscard]] std::span<const float> floats(std::string_view field) const;
    [[nodiscard]] std::span<const std::int32_t> integers(std::string_view field) const;
    [[nodiscard]] std::span<const std::string> strings(std::string_view field) const;
    /// The first of `strings`, or nothing.
    [[nodiscard]] std::string_view string(std::string_view field) const;
    [[nodiscard]] const Nodes& nodes(std::string_view field) const;
    /// The built-in node in an SFNode field, or null.
    [[nodiscard]] const Node* child(std::string_view field) const;
    /// `child`, or null if it is of another type.
    [[nodiscard]] const Node* child(std::string_view field, std::string_view typeName) const;
};

/// What a grouping node holds, whatever its field is called. Empty for other nodes.
std::span<const Node* const> childrenOf(const Node& node);

/// An axis and an angle as a unit quaternion. A zero axis does not turn.
glm::dquat quaternion(const glm::dvec4& axisAngle);

/// Elements of a flat list.
inline glm::vec2 vec2At(std::span<const float> list, std::size_t index) {
    return {list[2 * index], list[2 * index + 1]};
}
inline glm::vec3 vec3At(std::span<const float> list, std::size_t index) {
    return {list[3 * index], list[3 * index + 1], list[3 * index + 2]};
}
inline glm::vec4 vec4At(std::span<const float> list, std::size_t index) {
    return {list[4 * index], list[4 * index + 1], list[4 * index + 2], list[4 * index + 3]};
}

} // namespace gnomon::vrml
