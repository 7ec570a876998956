cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(GNOMON_URL)
    include(FetchContent)
    FetchContent_Declare(gnomon GIT_REPOSITORY ${GNOMON_URL} GIT_TAG main)
    FetchContent_MakeAvailable(gnomon)
else()
    find_package(gnomon 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE gnomon::gnomon)

enable_testing()
add_test(NAME library COMMAND consumer ${CMAKE_CURRENT_SOURCE_DIR}/box_on_floor.gltf library.png)
if(TARGET gnomon::program)
    # The program must draw what the library drew.
    gnomon_add_image_test(program box_on_floor.gltf ${CMAKE_CURRENT_BINARY_DIR}/library.png --size 64x64 --samples 1)
    set_tests_properties(program PROPERTIES DEPENDS library)
endif()
