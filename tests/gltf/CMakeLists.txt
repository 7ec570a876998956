find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

gnomon_tests(gltf
    SOURCES animation_test.cpp compression_test.cpp faults_test.cpp geometry_test.cpp gltf_file.cpp materials_test.cpp
        nodes_test.cpp
    USES gnomon_load draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::IMAGE_CODECS
        ZLIB::ZLIB)
