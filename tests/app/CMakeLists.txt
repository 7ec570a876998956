find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)

gnomon_tests(app
    SOURCES batch_test.cpp commands_test.cpp docs_test.cpp faults_test.cpp headless_test.cpp passes_test.cpp
        program.cpp reference_test.cpp
    USES gnomon_headless gnomon_load gnomon_reference nlohmann_json::nlohmann_json tinyexr::tinyexr)
target_compile_definitions(app_tests PRIVATE
    GNOMON_PROGRAM="$<TARGET_FILE:gnomon>" GNOMON_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(app_tests gnomon)

# Guards against change only: the reference is our own picture.
gnomon_add_image_test(image.box_on_floor ../data/box_on_floor.gltf ../data/box_on_floor.png
    --size 320x180 --eye 3,3,5 --environment none --exposure 1 --tonemap none --background grey)
