# The scenes of `gnomon demo`.
add_library(gnomon_demo_scenes STATIC night.cpp props.cpp shadows.cpp)
gnomon_compile_options(gnomon_demo_scenes)
target_include_directories(gnomon_demo_scenes INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(gnomon_demo_scenes PUBLIC gnomon_scene)

# Whole programs, linked as a user of the library would link them.
find_package(glfw3 3.3 REQUIRED)
foreach(program smallest own_window)
    add_executable(${program} ${program}.cpp)
    gnomon_compile_options(${program})
    target_link_libraries(${program} PRIVATE gnomon::gnomon)
endforeach()
target_link_libraries(own_window PRIVATE glfw)
