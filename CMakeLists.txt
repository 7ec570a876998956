cmake_minimum_required(VERSION 3.25)
project(gnomon VERSION 0.1.0 LANGUAGES C CXX
    DESCRIPTION "OpenGL scenegraph renderer for glTF and VRML97 scenes with many shadowed lights")

option(GNOMON_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Modules.cmake)

find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)

foreach(module core scene assets imageio gltf vrml load plan gl render headless window app)
    if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
        add_subdirectory(src/${module})
    endif()
endforeach()

if(GNOMON_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
