cmake_minimum_required(VERSION 3.25)
project(gnomon VERSION 0.1.0 LANGUAGES C CXX
    DESCRIPTION "OpenGL scenegraph renderer for glTF and VRML97 scenes with many shadowed lights")

option(GNOMON_BUILD_PROGRAM "Build the gnomon program, which needs GLFW and Dear ImGui" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_BUILD_TESTS "Build the tests, which need the program" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_INSTALL "Add rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(GNOMON_FUZZ "Build the fuzzers, and everything with ASan and UBSan. Needs Clang" OFF)

if(GNOMON_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

include(GNUInstallDirs)
include(cmake/Modules.cmake)
include(cmake/GnomonImageTest.cmake)

find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)

# Generated headers, which clang-tidy needs although it compiles nothing.
add_custom_target(gnomon_generated)

foreach(module core scene assets imageio gltf vrml load plan gl render reference headless)
    add_subdirectory(src/${module})
endforeach()
include(cmake/Library.cmake)

if(GNOMON_BUILD_PROGRAM)
    add_subdirectory(src/window)
    add_subdirectory(demos)
    add_subdirectory(src/app)
endif()

if(GNOMON_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(GNOMON_INSTALL)
    include(cmake/Install.cmake)
endif()
