#pragma once
#include <filesystem>
#include <string>
#include <vector>

namespace gnomon::app {

/// What tells one picture of a batch from the others.
struct NameParts {
    std::string name = "a";   ///< The scene file's, without its ending.
    std::string folder = "a"; ///< The name of the folder that holds it.
    std::size_t index = 0;    ///< Its place on the command line.
    std::string camera = "a";
    int frame = 0;
};

/// The parts that come from a scene file's path.
NameParts namePartsOf(const std::filesystem::path& scene, std::size_t index);

/// A distinct, harmless piece of a file name for each camera's name.
std::vector<std::string> cameraLabels(const std::vector<std::string>& names);

/// A file name with fields, such as "out/{name}-{frame:04}.png".
class OutputPattern {
public:
    /// Throws `UsageError` for a field that is unknown or badly formed.
    explicit OutputPattern(std::string text);

    [[nodiscard]] std::filesystem::path expand(const NameParts& parts) const;
    [[nodiscard]] const std::string& text() const { return text_; }

    [[nodiscard]] bool variesByScene() const { return variesWith({.name = "b", .folder = "b", .index = 1}); }
    [[nodiscard]] bool variesByCamera() const { return variesWith({.camera = "b"}); }
    [[nodiscard]] bool variesByFrame() const { return variesWith({.frame = 1}); }
    [[nodiscard]] bool varies() const { return variesByScene() || variesByCamera() || variesByFrame(); }

private:
    [[nodiscard]] bool variesWith(const NameParts& other) const { return expand(other) != expand({}); }

    std::string text_;
};

/// A path's ending with its dot, in lower case.
std::string endingOf(const std::filesystem::path& path);

} // namespace gnomon::app
