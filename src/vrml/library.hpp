#pragma once
#include "vrml/parser.hpp"

#include <functional>
#include <map>
#include <set>
#include <unordered_map>

namespace gnomon::vrml {

/// One path for all the names of a file.
std::filesystem::path identityOf(const std::filesystem::path& path);

/// Calls `open` with each of a list of URLs until one returns without a `FileError`. If none does, warns that
/// `consequence`.
void tryUrls(const Value& urls, Document& document, std::string_view consequence,
             const std::function<void(std::string_view url, const std::filesystem::path& referrer)>& open);

/// The VRML files of one load, each parsed once, and translated if it is VRML 1.0.
class Library {
public:
    explicit Library(Document& document) : document_(document) {}

    const ParsedFile& add(Source source);
    /// The file that an Inline names, or null after a warning.
    const ParsedFile* inlined(const Value& urls);
    /// A PROTO itself, or the PROTO that an EXTERNPROTO names; or null after a warning.
    const NodeType* definitionOf(const NodeType& declared);

private:
    const ParsedFile& open(std::string_view url, const std::filesystem::path& referrer);

    Document& document_;
    std::map<std::filesystem::path, ParsedFile> files_;
    std::set<std::filesystem::path> foreign_; ///< Files that turned out not to be VRML.
    std::unordered_map<const Value*, const ParsedFile*> inlines_;
    std::unordered_map<const NodeType*, const NodeType*> definitions_;
};

} // namespace gnomon::vrml
