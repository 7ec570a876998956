#include "app/sidecars.hpp"

#include "app/json.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

namespace gnomon::app {
namespace {

template <int Side> Json rowsOf(const glm::mat<Side, Side, double>& matrix) {
    Json rows;
    for (int row = 0; row < Side; ++row) {
        Json& numbers = rows.emplace_back();
        for (int column = 0; column < Side; ++column) numbers.push_back(matrix[column][row] + 0.0); // No -0.
    }
    return rows;
}

/// OpenGL's projection, with depth from -1 to 1. With no far plane it is the limit of that.
glm::dmat4 clipFromCamera(const Camera& lens, glm::ivec2 size) {
    const glm::dvec2 half = halfExtent(lens, size);
    const double perDepth = lens.far > 0.0 ? 1.0 / (lens.far - lens.near) : 0.0;
    const double farShare = 1.0 + lens.near * perDepth; // far / (far - near)
    glm::dmat4 clip = glm::scale(glm::dmat4(1.0), glm::dvec3(1.0 / half, 1.0));
    if (lens.orthographic) {
        clip[2] = {0.0, 0.0, -2.0 * perDepth, 0.0};
        clip[3] = {lens.shift, 1.0 - 2.0 * farShare, 1.0};
    } else {
        clip[2] = {-lens.shift, 1.0 - 2.0 * farShare, -1.0};
        clip[3] = {0.0, 0.0, -2.0 * lens.near * farShare, 0.0};
    }
    return clip;
}

} // namespace

std::string cameraJson(const View& view, glm::ivec2 size, double time) {
    const Camera& lens = view.camera;
    const glm::dvec2 half = 0.5 * glm::dvec2(size);
    const glm::dvec2 focal = half / halfExtent(lens, size);
    const glm::dvec2 center = half * glm::dvec2(1.0 + lens.shift.x, 1.0 - lens.shift.y);
    const glm::dmat4 openCvPose = glm::scale(view.pose, {1.0, -1.0, -1.0});
    const glm::dmat3 openCvK(focal.x, 0.0, 0.0, 0.0, focal.y, 0.0, center.x - 0.5, center.y - 0.5, 1.0);
    return jsonText({{"width", size.x},
                     {"height", size.y},
                     {"time", time},
                     {"projection", lens.orthographic ? "orthographic" : "perspective"},
                     {"fx", focal.x},
                     {"fy", focal.y},
                     {"cx", center.x},
                     {"cy", center.y},
                     {"near", lens.near},
                     {"far", lens.far},
                     {"world_from_camera", rowsOf(view.pose)},
                     {"camera_from_world", rowsOf(glm::inverse(view.pose))},
                     {"clip_from_camera", rowsOf(clipFromCamera(lens, size))},
                     {"opencv",
                      {{"K", rowsOf(openCvK)},
                       {"world_from_camera", rowsOf(openCvPose)},
                       {"camera_from_world", rowsOf(glm::inverse(openCvPose))}}}});
}

NodeNames::NodeNames(const Scene& scene) : root_(scene.root().index) {
    scene.traverse([&](NodeId node) {
        entries_.resize(std::max<std::size_t>(entries_.size(), node.index + 1));
        entries_[node.index] = {scene.name(node), scene.parent(node).index};
    });
}

std::string NodeNames::json(const Raster<std::uint32_t>& ids) const {
    std::vector<bool> seen(entries_.size());
    for (const std::uint32_t id : ids.pixels) {
        if (id < seen.size()) seen[id] = true;
    }
    Json table = Json::array();
    for (std::uint32_t id = 1; id < seen.size(); ++id) {
        if (!seen[id]) continue;
        std::vector<std::string> path;
        for (std::uint32_t node = id; node != root_; node = entries_[node].parent) {
            if (!entries_[node].name.empty()) path.push_back(entries_[node].name);
        }
        std::ranges::reverse(path);
        table.push_back({{"id", id}, {"name", entries_[id].name}, {"path", path}});
    }
    return jsonText(table);
}

} // namespace gnomon::app
