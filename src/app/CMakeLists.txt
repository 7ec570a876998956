find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# What the commands share, and those that need no window.
gnomon_module(cli
    SOURCES
        batch.cpp bench_command.cpp bench_report.cpp command_line.cpp compare_command.cpp console.cpp
        heap.cpp info_command.cpp input_files.cpp interrupt.cpp inventory.cpp options.cpp output_guard.cpp
        output_pattern.cpp outputs.cpp pipeline.cpp render_command.cpp renderer_log.cpp save_picture.cpp
        scene_options.cpp sequence.cpp settings_options.cpp shot.cpp sidecars.cpp tolerance_options.cpp
        view_options.cpp
    USES gnomon_headless gnomon_load gnomon_reference
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_subdirectory(viewer)

add_executable(gnomon main.cpp)
add_executable(gnomon::program ALIAS gnomon)
gnomon_compile_options(gnomon)
set_target_properties(gnomon PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} EXPORT_NAME program)
target_link_libraries(gnomon PRIVATE gnomon_cli gnomon_viewer)
