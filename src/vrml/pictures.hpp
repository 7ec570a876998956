#pragma once
#include "vrml/document.hpp"

#include <gnomon/material.hpp>
#include <map>
#include <unordered_map>

namespace gnomon::vrml {

/// An image, with what the lighting tables need to know of it.
struct Picture {
    std::shared_ptr<const Image> image;
    bool hasColor = true;                    ///< It has three or four components.
    bool hasAlpha = false;                   ///< It has two or four.
    AlphaMode alphaMode = AlphaMode::opaque; ///< The cheapest that shows its alpha.
};

/// The images of one load, each decoded once. Its functions give null if there is no image.
class Pictures {
public:
    explicit Pictures(Document& document) : document_(document) {}

    /// The first URL that gives an image. Warns if none does.
    const Picture* fromUrls(const Value& urls);
    const Picture* ofTexture(const Node& texture);

private:
    const Picture* fromPixels(const Value& image);
    const Picture& open(std::string_view url, const std::filesystem::path& referrer);
    const Picture& decode(std::string_view bytes, std::string_view name);

    Document& document_;
    std::deque<Picture> pictures_;
    std::unordered_map<const Value*, const Picture*> byValue_;
    std::map<std::filesystem::path, const Picture*> byPath_;
    std::vector<std::string> damage_; ///< Of images that were decoded in part.
};

} // namespace gnomon::vrml
