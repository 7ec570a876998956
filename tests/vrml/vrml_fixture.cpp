#include "vrml/vrml_fixture.hpp"

#include <gnomon/error.hpp>

namespace gnomon::test {

void Vrml::loadBytes(std::string_view bytes) {
    scene = Scene();
    warnings.clear();
    options.log = [this](Severity, std::string_view message) { warnings.emplace_back(message); };
    loadScene(scene, folder.write("world.wrl", bytes), options);
}

void Vrml::loadGeometry(const std::string& geometry, const std::string& appearance) {
    load("Shape { appearance Appearance { " + appearance + " } geometry " + geometry + " }");
}

std::string Vrml::errorOf(const std::string& body) {
    try {
        load(body);
    } catch (const FileError& error) {
        return error.what();
    }
    return {};
}

std::vector<NodeId> Vrml::shapeNodes() const {
    std::vector<NodeId> nodes;
    scene.traverse([&](NodeId node) {
        if (!scene.shapes(node).empty() && scene.effectiveFlags(node).visible) nodes.push_back(node);
    });
    return nodes;
}

std::vector<WorldTriangle> Vrml::triangles() const {
    std::vector<WorldTriangle> all;
    for (const NodeId node : shapeNodes()) {
        const MeshGeometry& geometry = *scene.shapes(node)[0].mesh;
        for (std::size_t i = 0; i < geometry.indices.size(); ++i) {
            if (i % 3 == 0) all.emplace_back();
            all.back().corners.at(i % 3) =
                scene.worldMatrix(node) * glm::dvec4(geometry.positions[geometry.indices[i]], 1.0);
        }
    }
    return all;
}

double Vrml::volume() const {
    double sum = 0.0;
    for (const WorldTriangle& triangle : triangles()) sum += glm::dot(triangle.corners[0], triangle.area()) / 3.0;
    return sum;
}

double Vrml::area() const {
    double sum = 0.0;
    for (const WorldTriangle& triangle : triangles()) sum += glm::length(triangle.area());
    return sum;
}

glm::dvec3 Vrml::worldPoint(std::string_view name, const glm::dvec3& local) const {
    return scene.worldMatrix(scene.find(name)) * glm::dvec4(local, 1.0);
}

std::vector<std::size_t> Vrml::verticesAt(const glm::vec3& position) const {
    const MeshGeometry& geometry = mesh();
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        if (glm::distance(geometry.positions[i], position) < 1e-5f) found.push_back(i);
    }
    return found;
}

::testing::AssertionResult isNear(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance) {
    if (glm::distance(actual, expected) <= tolerance) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "it is " << actual.x << ' ' << actual.y << ' ' << actual.z;
}

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

} // namespace gnomon::test
