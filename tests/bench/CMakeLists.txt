find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
    return()
endif()

# The program <name>_bench, which only the target `bench` builds and runs.
function(gnomon_benchmark name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_executable(${name}_bench EXCLUDE_FROM_ALL ${arg_SOURCES})
    gnomon_compile_options(${name}_bench)
    target_link_libraries(${name}_bench PRIVATE ${arg_USES})
    target_include_directories(${name}_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    add_custom_target(run_${name}_bench COMMAND ${name}_bench USES_TERMINAL)
    add_dependencies(bench run_${name}_bench)
endfunction()

gnomon_benchmark(library SOURCES library_bench.cpp load_bench.cpp USES gnomon_load benchmark::benchmark_main)
gnomon_benchmark(frame SOURCES frame_bench.cpp USES gnomon_demo_scenes gnomon_headless gnomon_render benchmark::benchmark)

# Nothing is timed while the compiler still runs.
add_dependencies(run_library_bench frame_bench)
add_dependencies(run_frame_bench library_bench)
