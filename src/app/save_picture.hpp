#pragma once
#include "app/outputs.hpp"
#include "app/sidecars.hpp"

#include <gnomon/reference.hpp>
#include <memory>

namespace gnomon::app {

constexpr int kDefaultJpegQuality = 92;

/// Writes a JPEG if the name's ending says so, and otherwise a PNG. Ctrl-C waits for it.
void savePicture(const std::filesystem::path& path, const Picture& picture);

/// Throws `UsageError` unless the name is one that `savePicture` has a format for.
void checkPictureName(const std::filesystem::path& path);

/// One picture to render, and what its files need besides pixels.
struct Order {
    std::string source; ///< The scene's file, for messages.
    ProductFiles files;
    View view;
    glm::ivec2 size{0};
    double time = 0.0;
    std::shared_ptr<const NodeNames> names; ///< Set if there is an id pass.
    Metadata metadata{};
};

/// Writes each product of `order`. If one is a reference, returns how the picture compares with it.
std::optional<Verdict> saveProducts(const Order& order, Frame frame, int jpegQuality, ReferenceOptions reference);

} // namespace gnomon::app
