#pragma once
#include <gnomon/camera.hpp>
#include <gnomon/scene.hpp>
#include <string>
#include <vector>

namespace gnomon::app {

/// The JSON that --camera-json writes.
std::string cameraJson(const View& view, glm::ivec2 size, double time);

/// A scene's names, by `NodeId::index`. It outlives the scene, which may be gone when its ids are read back.
class NodeNames {
public:
    explicit NodeNames(const Scene& scene);
    /// The JSON table of the nodes that show in `ids`.
    [[nodiscard]] std::string json(const Raster<std::uint32_t>& ids) const;

private:
    struct Entry {
        std::string name;
        std::uint32_t parent = 0;
    };
    std::vector<Entry> entries_;
    std::uint32_t root_;
};

} // namespace gnomon::app
