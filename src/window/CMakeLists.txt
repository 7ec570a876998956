find_package(glfw3 3.3 REQUIRED)

gnomon_module(window SOURCES window.cpp USES gnomon_core glfw)
target_compile_definitions(gnomon_window PUBLIC GLFW_INCLUDE_NONE)
