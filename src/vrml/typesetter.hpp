#pragma once
#include "vrml/document.hpp"
#include "vrml/font.hpp"

#include <gnomon/mesh.hpp>
#include <map>

namespace gnomon::vrml {

/// Turns Text nodes into flat meshes. Fonts are opened when they are first needed.
class Typesetter {
public:
    explicit Typesetter(Document& document) : document_(document) {}

    /// Empty, after a warning, if the font is missing.
    MeshData mesh(const Node& text);

private:
    Font* font(const Node& style, const Place& place);

    Document& document_;
    std::map<std::string, std::unique_ptr<Font>> fonts_;
};

} // namespace gnomon::vrml
