find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TinyGLTF REQUIRED)

gnomon_module(gltf
    SOURCES accessors.cpp animations.cpp buffers.cpp check_json.cpp document.cpp draco.cpp lights_cameras.cpp
        load_gltf.cpp materials.cpp mesh_build.cpp meshes.cpp node_tree.cpp nodes.cpp pointers.cpp schema.cpp
        texture_motion.cpp
    USES gnomon_assets gnomon_scene
    PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json TBB::tbb TinyGLTF::TinyGLTF)
