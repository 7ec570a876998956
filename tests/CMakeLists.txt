find_package(GTest REQUIRED)

# One folder of tests/ as the program <name>_tests, which CTest runs in one process.
function(gnomon_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_executable(${name}_tests ${arg_SOURCES})
    gnomon_compile_options(${name}_tests)
    # Optimising test bodies costs more time than it saves.
    target_compile_options(${name}_tests PRIVATE -O0)
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE ${arg_USES} GTest::gmock GTest::gtest_main)
    add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
endfunction()

# Builds and runs the benchmarks that are made its dependencies.
add_custom_target(bench)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
