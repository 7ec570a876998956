#pragma once
#include "vrml/node_maker.hpp"

#include <array>
#include <map>

namespace gnomon::vrml {

/// The VRML 1.0 property nodes in force: the last of each type, or one with default fields.
class Vrml1Properties {
public:
    Vrml1Properties();
    /// Ignores a node that is not a property.
    void apply(const Node& node);
    [[nodiscard]] const Node& operator[](std::string_view typeName) const;
    auto operator<=>(const Vrml1Properties&) const = default;

private:
    std::array<const Node*, 10> nodes_{};
};

/// Translates VRML 1.0 shapes. One that is used again under the same properties gives the same Shape.
class Vrml1Shapes {
public:
    explicit Vrml1Shapes(Document& document) : document_(document) {}

    const Node* translate(const Node& shape, const Vrml1Properties& properties);

private:
    Document& document_;
    std::map<std::pair<const Node*, Vrml1Properties>, const Node*> known_;
};

} // namespace gnomon::vrml
