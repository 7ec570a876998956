gnomon_module(load SOURCES load.cpp USES gnomon_scene PRIVATE gnomon_gltf gnomon_vrml)
