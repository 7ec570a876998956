gnomon_module(render
    SOURCES batch_drawer.cpp developer.cpp frame_drawer.cpp frame_uniforms.cpp gbuffer.cpp lighting_pass.cpp
            material_store.cpp mesh_store.cpp range_allocator.cpp readback.cpp renderer.cpp shaders.cpp shadow_storage.cpp
            shadow_depth_pass.cpp shadow_mixin.cpp
            forward_pass.cpp surroundings.cpp
    USES gnomon_scene
    PRIVATE gnomon_assets gnomon_plan gnomon_gl)
