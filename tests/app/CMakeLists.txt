find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)

gnomon_tests(app
    SOURCES batch_test.cpp commands_test.cpp docs_test.cpp faults_test.cpp headless_test.cpp passes_test.cpp
        program.cpp reference_test.cpp
    USES gnomon_headless gnomon_load gnomon_reference nlohmann_json::nlohmann_json tinyexr::tinyexr)
target_compile_definitions(app_tests PRIVATE
    GNOMON_PROGRAM="$<TARGET_FILE:gnomon>" GNOMON_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(app_tests gnomon)
