#pragma once
#include "scene/scene_state.hpp"

namespace gnomon {

/// Remembers a scene's time and all that its animations drive, and puts them back when it goes. Setting the
/// old time again would not do: it would undo what the user has since done to an animated node.
class SavedPose {
public:
    explicit SavedPose(Scene& scene);
    ~SavedPose();
    SavedPose(const SavedPose&) = delete;
    SavedPose& operator=(const SavedPose&) = delete;

private:
    struct SavedNode {
        NodeIndex index;
        Transform local;
        std::optional<glm::dmat4> matrix;
        NodeFlags flags;
        std::vector<float> morphWeights;
        std::optional<Light> light;
        std::optional<Camera> camera;
    };
    void save(NodeIndex index);
    void restore(SavedNode& saved);

    SceneState& scene_;
    double time_;
    std::vector<SavedNode> nodes_;
    std::map<std::uint32_t, Material> materials_;
};

} // namespace gnomon
