#include "render/batch_drawer.hpp"

#include "shared/layout.h"

namespace gnomon {
namespace {

GLenum primitiveOf(Topology topology) {
    if (topology == Topology::triangles) return GL_TRIANGLES;
    return topology == Topology::lines ? GL_LINES : GL_POINTS;
}

} // namespace

BatchDrawer::BatchDrawer(gl::Device& gl, Shaders& shaders)
    : gl_(&gl), shaders_(&shaders), vertexArray_(gl), instanceBuffer_(gl), commandBuffer_(gl) {}

void BatchDrawer::load(const DrawList& list, SceneResources& resources) {
    list_ = &list;
    resources_ = &resources;
    if (list.draws.empty()) return;
    resources.meshes.prepare(list.draws, resources.tables->meshes);
    commands_.clear();
    for (const Draw& draw : list.draws) {
        const MeshStore::Location at = resources.meshes.locate(draw);
        commands_.push_back({draw.indices.count, draw.instances, at.firstIndex, at.baseVertex, draw.firstInstance});
    }
    gl::stream(*gl_, GL_ARRAY_BUFFER, instanceBuffer_, std::as_bytes(std::span(list.instances)));
    if (gl_->caps().multiDraw())
        gl::stream(*gl_, GL_DRAW_INDIRECT_BUFFER, commandBuffer_, std::as_bytes(std::span(commands_)));

    gl_->BindVertexArray(vertexArray_.name());
    pointAtInstance(0);
    for (GLuint i = 0; i < std::tuple_size_v<InstanceRecord>; ++i) {
        gl_->EnableVertexAttribArray(kInstanceAttribute + i);
        gl_->VertexAttribDivisor(kInstanceAttribute + i, 1);
    }
}

void BatchDrawer::pointAtInstance(std::size_t first) const {
    gl_->BindBuffer(GL_ARRAY_BUFFER, instanceBuffer_.name());
    for (GLuint i = 0; i < std::tuple_size_v<InstanceRecord>; ++i) {
        gl_->VertexAttribPointer(kInstanceAttribute + i, 4, GL_FLOAT, GL_FALSE, sizeof(InstanceRecord),
                                 gl::bufferOffset(first * sizeof(InstanceRecord) + i * sizeof(glm::vec4)));
    }
}

void BatchDrawer::draw(BatchRange batches, const MeshPass& pass, DrawCount& count) {
    gl_->BindVertexArray(vertexArray_.name());
    if (gl_->caps().multiDraw()) gl_->BindBuffer(GL_DRAW_INDIRECT_BUFFER, commandBuffer_.name());
    bound_.reset();
    drawMore(batches, pass, count);
}

void BatchDrawer::drawMore(BatchRange batches, const MeshPass& pass, DrawCount& count) {
    for (const Batch& batch : std::span(list_->batches).subspan(batches.first, batches.count)) {
        const MeshEntry& mesh = resources_->tables->meshes[list_->draws[batch.firstDraw].mesh];
        const std::tuple wanted{batch.material, mesh.layout.key(), mesh.source->topology};
        if (bound_ != wanted) useMaterial(batch, mesh, pass);
        if (!bound_ || std::get<1>(*bound_) != mesh.layout.key()) resources_->meshes.bind(mesh.layout);
        bound_ = wanted;
        gl_->FrontFace(batch.mirrored ? GL_CW : GL_CCW);
        gl_->setEnabled(GL_CULL_FACE, batch.cull != Cull::none);
        gl_->CullFace((batch.cull == Cull::clockwise) != batch.mirrored ? GL_BACK : GL_FRONT);
        submit(batch, mesh.source->topology, count);
    }
    gl_->Disable(GL_CULL_FACE);
}

void BatchDrawer::useMaterial(const Batch& batch, const MeshEntry& mesh, const MeshPass& pass) {
    const MaterialEntry* material =
        batch.material == kNoSlot ? nullptr : &resources_->tables->materials[batch.material];
    gl::Defines defines = pass.defines(material);
    defines.set("POSITION_ATTRIBUTE", kPositionAttribute)
        .set("NORMAL_ATTRIBUTE", kNormalAttribute)
        .set("TANGENT_ATTRIBUTE", kTangentAttribute)
        .set("COLOR_ATTRIBUTE", kColorAttribute)
        .set("UV_ATTRIBUTE", kUvAttribute)
        .set("INSTANCE_ATTRIBUTE", kInstanceAttribute);
    if (material != nullptr) defines.add(resources_->materials.defines(*material, mesh));
    const GLuint program = shaders_->use(pass.vertex, pass.fragment, defines);
    if (material != nullptr) resources_->materials.bind(*material, program);
}

void BatchDrawer::submit(const Batch& batch, Topology topology, DrawCount& count) const {
    const bool together = gl_->caps().multiDraw();
    if (together) {
        gl_->MultiDrawElementsIndirect(primitiveOf(topology), GL_UNSIGNED_INT,
                                       gl::bufferOffset(batch.firstDraw * sizeof(Command)), GLsizei(batch.draws), 0);
    }
    count.draws += together ? 1 : batch.draws;
    for (const Command& command : std::span(commands_).subspan(batch.firstDraw, batch.draws)) {
        if (topology == Topology::triangles) count.triangles += std::int64_t(command.count / 3) * command.instances;
        if (together) continue;
        pointAtInstance(command.firstInstance);
        gl_->DrawElementsInstancedBaseVertex(primitiveOf(topology), GLsizei(command.count), GL_UNSIGNED_INT,
                                             gl::bufferOffset(command.firstIndex * sizeof(GLuint)),
                                             GLsizei(command.instances), command.baseVertex);
    }
}

} // namespace gnomon
