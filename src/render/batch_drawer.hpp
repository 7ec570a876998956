#pragma once
#include "render/material_store.hpp"
#include "render/mesh_store.hpp"

namespace gnomon {

/// One scene's meshes and materials on the device.
struct SceneResources {
    const SceneTables* tables;
    MeshStore meshes;
    MaterialStore materials;
};

/// The shaders that a pass draws meshes with.
struct MeshPass {
    std::string_view vertex;
    std::string_view fragment;
    /// The macros for a batch with this material, besides the material's own. Null is a solid caster.
    std::function<gl::Defines(const MaterialEntry*)> defines;
};

/// Draws the batches of one `DrawList`.
class BatchDrawer {
public:
    BatchDrawer(gl::Device& gl, Shaders& shaders);

    /// Uploads the list, and the meshes that it is the first to use. Both arguments must outlast the draws.
    void load(const DrawList& list, SceneResources& resources);
    /// Draws into the bound framebuffer. Leaves face culling off.
    void draw(BatchRange batches, const MeshPass& pass, DrawCount& count);
    /// The same for more batches of that pass, if no program or vertex array has been bound since.
    void drawMore(BatchRange batches, const MeshPass& pass, DrawCount& count);

private:
    /// The layout of `glMultiDrawElementsIndirect`.
    struct Command {
        GLuint count;
        GLuint instances;
        GLuint firstIndex;
        GLint baseVertex;
        GLuint firstInstance;
    };

    void useMaterial(const Batch& batch, const MeshEntry& mesh, const MeshPass& pass);
    void pointAtInstance(std::size_t first) const;
    void submit(const Batch& batch, Topology topology, DrawCount& count) const;

    gl::Device* gl_;
    Shaders* shaders_;
    gl::VertexArray vertexArray_;
    gl::Buffer instanceBuffer_;
    gl::Buffer commandBuffer_;
    std::vector<Command> commands_;
    std::optional<std::tuple<std::uint32_t, unsigned, Topology>> bound_; ///< Material, layout and topology.
    const DrawList* list_ = nullptr;
    SceneResources* resources_ = nullptr;
};

} // namespace gnomon
