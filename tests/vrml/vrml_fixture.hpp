#pragma once
#include "support/temp_folder.hpp"

#include <array>
#include <gmock/gmock.h>
#include <gnomon/load.hpp>

namespace gnomon::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A triangle of a visible shape, in world space.
struct WorldTriangle {
    std::array<glm::dvec3, 3> corners;
    /// Its length is the area.
    [[nodiscard]] glm::dvec3 area() const { return 0.5 * glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }
};

/// Loads files that a test writes.
class Vrml : public ::testing::Test {
public:
    /// Replaces the scene with a file of exactly these bytes.
    void loadBytes(std::string_view bytes);
    /// Puts the VRML97 header on line 1.
    void load(const std::string& body) { loadBytes("#VRML V2.0 utf8\n" + body); }
    /// Loads one lit Shape.
    void loadGeometry(const std::string& geometry, const std::string& appearance = "material Material {}");
    /// The message of the `FileError` that `load` throws; empty if it does not.
    std::string errorOf(const std::string& body);

    /// The nodes with visible shapes, in file order.
    [[nodiscard]] std::vector<NodeId> shapeNodes() const;
    [[nodiscard]] const Shape& shape(std::size_t index = 0) const { return scene.shapes(shapeNodes().at(index))[0]; }
    [[nodiscard]] const MeshGeometry& mesh(std::size_t index = 0) const { return *shape(index).mesh; }
    [[nodiscard]] const Material& material(std::size_t index = 0) const {
        return scene.material(shape(index).material);
    }
    [[nodiscard]] std::vector<WorldTriangle> triangles() const;
    /// Negative if the faces point inwards.
    [[nodiscard]] double volume() const;
    /// The sum of the triangles' areas.
    [[nodiscard]] double area() const;
    /// A point of the named node, in the world.
    [[nodiscard]] glm::dvec3 worldPoint(std::string_view name, const glm::dvec3& local = glm::dvec3(0.0)) const;
    /// The first mesh's vertices that are at `position`.
    [[nodiscard]] std::vector<std::size_t> verticesAt(const glm::vec3& position) const;

    TempFolder folder;
    Scene scene;
    LoadOptions options;
    std::vector<std::string> warnings;
};

::testing::AssertionResult isNear(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance = 1e-5);

/// `count` copies of `text`.
std::string repeated(std::string_view text, int count);

} // namespace gnomon::test
