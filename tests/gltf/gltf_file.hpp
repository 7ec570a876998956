#pragma once
#include "support/encoded.hpp"

#include <cstdint>
#include <gmock/gmock.h>
#include <gnomon/error.hpp>
#include <gnomon/load.hpp>
#include <string>
#include <vector>

namespace gnomon::test {

/// The component types of accessors.
enum Stored { kByte = 5120, kUnsignedByte, kShort, kUnsignedShort, kInt, kUnsignedInt, kFloat };

/// The JSON pointer of the primitive that a new `GltfFile` has.
inline const std::string kPrimitive = "/meshes/0/primitives/0";

/// A glTF document in the making. It starts as node "thing" with one triangle, whose positions are accessor 0.
class GltfFile {
public:
    GltfFile();

    /// Sets what a JSON pointer names, and makes the way to it. A pointer that ends in "/-" appends.
    GltfFile& set(const std::string& pointer, const std::string& json);
    GltfFile& set(const std::string& pointer, std::int64_t number) { return set(pointer, std::to_string(number)); }
    GltfFile& erase(const std::string& pointer);

    /// Adds a bufferView, and returns its index.
    int view(const std::string& bytes);
    /// Adds an accessor, and returns its index.
    int accessor(const std::string& bytes, Stored component, const std::string& type, std::size_t count);
    /// Adds an accessor of floats, `width` to an element.
    int floats(const std::vector<float>& numbers, std::size_t width);
    /// Adds an accessor of indices.
    int indices(const std::vector<std::uint16_t>& numbers);
    /// Adds an image, and a texture that shows it. Returns the index that both have.
    int texture(const std::string& imageFile);

    [[nodiscard]] std::size_t binarySize() const { return binary_.size(); }
    [[nodiscard]] std::string glb() const;

private:
    std::string json_;
    std::string binary_;
    int views_ = 0;
    int accessors_ = 0;
    int textures_ = 0;
};

/// A file's scene, and what loading it warned of.
struct Opened {
    explicit Opened(const std::string& bytes, LoadOptions options = {});
    explicit Opened(const GltfFile& file, const LoadOptions& options = {}) : Opened(file.glb(), options) {}

    [[nodiscard]] NodeId thing() const { return scene.find("thing"); }
    [[nodiscard]] const MeshGeometry& mesh(std::size_t shape = 0) const { return *scene.shapes(thing())[shape].mesh; }
    [[nodiscard]] const Material& material() const { return scene.material(scene.shapes(thing())[0].material); }

    Scene scene;
    std::vector<std::string> warnings;
};

/// The message of the `Thrown` that loading throws, or "loaded".
template <class Thrown = FileError, class File> std::string refusal(const File& file, const LoadOptions& options = {}) {
    try {
        const Opened opened(file, options);
    } catch (const Thrown& error) {
        return error.what();
    }
    return "loaded";
}

/// Matches a glm vector that is within `tolerance` of `expected`.
template <class Vector> auto isNear(const Vector& expected, double tolerance = 1e-5) {
    return testing::Truly([=](const auto& found) { return glm::distance(Vector(found), expected) <= tolerance; });
}

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

} // namespace gnomon::test
