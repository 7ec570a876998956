find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)

gnomon_module(gltf
    SOURCES accessors.cpp animations.cpp buffers.cpp check_json.cpp document.cpp draco.cpp lights_cameras.cpp
        load_gltf.cpp materials.cpp mesh_build.cpp meshes.cpp node_tree.cpp nodes.cpp pointers.cpp schema.cpp
        texture_motion.cpp tinygltf.cpp
    USES gnomon_assets gnomon_scene
    PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json TBB::tbb)

# Debian's libdraco exports a second tinygltf, which crashes on Draco files if the linker picks it, and a host
# program may have a third. So ours has a namespace of its own, and no code that opens files or decodes images.
target_include_directories(gnomon_gltf SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR})
target_compile_definitions(gnomon_gltf PRIVATE tinygltf=gnomon_tinygltf
    TINYGLTF_NO_FS TINYGLTF_NO_EXTERNAL_IMAGE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
set_source_files_properties(tinygltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
