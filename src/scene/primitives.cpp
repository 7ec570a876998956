#include <algorithm>
#include <cmath>
#include <gnomon/mesh.hpp>
#include <numbers>

namespace gnomon {
namespace {

/// Collects vertices that have a normal and a UV.
class SurfaceBuilder {
public:
    SurfaceBuilder() { data_.uvSets.resize(1); }

    /// A rectangle whose texture's right and up are those half sides.
    void addRectangle(const glm::vec3& middle, const glm::vec3& right, const glm::vec3& up, const glm::vec3& normal) {
        addGrid(1, 1, [&](int column, int row) {
            const glm::vec2 uv(column, row);
            addVertex(middle + right * (2.0f * uv.x - 1.0f) + up * (1.0f - 2.0f * uv.y), normal, uv);
        });
    }

    /// `addCorner(column, row)` adds each vertex. Seen from outside, columns run right and rows down.
    template <class AddCorner> void addGrid(int columns, int rows, const AddCorner& addCorner) {
        const auto first = std::uint32_t(data_.positions.size());
        for (int row = 0; row <= rows; ++row) {
            for (int column = 0; column <= columns; ++column) addCorner(column, row);
        }
        const auto stride = std::uint32_t(columns + 1);
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const std::uint32_t corner = first + std::uint32_t(row) * stride + std::uint32_t(column);
                addTriangle(corner, corner + stride, corner + 1);
                addTriangle(corner + 1, corner + stride, corner + stride + 1);
            }
        }
    }

    void addVertex(const glm::vec3& position, const glm::vec3& normal, const glm::vec2& uv) {
        data_.positions.push_back(position);
        data_.normals.push_back(normal);
        data_.uvSets[0].push_back(uv);
    }

    Mesh finish() { return makeMesh(std::move(data_)); }

private:
    /// Leaves out those that a pole has pinched to a line.
    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const auto& at = data_.positions;
        if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) data_.indices.insert(data_.indices.end(), {a, b, c});
    }

    MeshData data_;
};

/// Around the Y axis from the back, so that a texture's middle faces +Z. The seam's two sides are identical.
glm::vec3 aroundY(int step, int sides) {
    const double angle = 2.0 * std::numbers::pi * (step % sides) / sides;
    return {-std::sin(angle), 0.0, -std::cos(angle)};
}

int usableSides(int sides) {
    return std::clamp(sides, 3, 4096);
}

} // namespace

Mesh boxMesh(const glm::vec3& size) {
    const glm::vec3 half = 0.5f * glm::abs(size);
    SurfaceBuilder builder;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {1.0f, -1.0f}) {
            glm::vec3 normal(0.0f);
            normal[axis] = side;
            const glm::vec3 up = axis == 1 ? glm::vec3(0.0f, 0.0f, -side) : glm::vec3(0.0f, 1.0f, 0.0f);
            builder.addRectangle(normal * half, glm::cross(up, normal) * half, up * half, normal);
        }
    }
    return builder.finish();
}

Mesh sphereMesh(float radius, int sides) {
    sides = usableSides(sides);
    const int rings = (sides + 1) / 2;
    SurfaceBuilder builder;
    builder.addGrid(sides, rings, [&](int column, int row) {
        const double polar = std::numbers::pi * row / rings;
        const float width = row == rings ? 0.0f : float(std::sin(polar));
        const glm::vec3 normal = width * aroundY(column, sides) + glm::vec3(0.0, std::cos(polar), 0.0);
        builder.addVertex(std::abs(radius) * normal, normal, glm::vec2(column, row) / glm::vec2(sides, rings));
    });
    return builder.finish();
}

Mesh cylinderMesh(float radius, float height, int sides) {
    sides = usableSides(sides);
    radius = std::abs(radius);
    const glm::vec3 top(0.0f, 0.5f * std::abs(height), 0.0f);
    SurfaceBuilder builder;
    builder.addGrid(sides, 1, [&](int column, int row) {
        const glm::vec3 normal = aroundY(column, sides);
        builder.addVertex(radius * normal + (row == 0 ? top : -top), normal, {float(column) / float(sides), row});
    });
    for (const float side : {1.0f, -1.0f}) {
        builder.addGrid(sides, 1, [&](int column, int row) {
            const bool onRim = (row == 1) == (side > 0.0f);
            const glm::vec3 out = onRim ? aroundY(column, sides) : glm::vec3(0.0f);
            builder.addVertex(radius * out + side * top, {0.0f, side, 0.0f},
                              0.5f + 0.5f * glm::vec2(out.x, side * out.z));
        });
    }
    return builder.finish();
}

Mesh planeMesh(const glm::vec2& size) {
    const glm::vec2 half = 0.5f * glm::abs(size);
    SurfaceBuilder builder;
    builder.addRectangle(glm::vec3(0.0f), {half.x, 0.0f, 0.0f}, {0.0f, 0.0f, -half.y}, {0.0f, 1.0f, 0.0f});
    return builder.finish();
}

} // namespace gnomon
