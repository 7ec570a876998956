find_package(X11 REQUIRED)

gnomon_tests(viewer
    SOURCES demo_test.cpp desktop.cpp document_test.cpp navigator_test.cpp process.cpp window_test.cpp
    USES gnomon_viewer gnomon_demo_scenes X11::X11)
target_compile_definitions(viewer_tests PRIVATE
    GNOMON_PROGRAM="$<TARGET_FILE:gnomon>" GNOMON_DEMOS="$<TARGET_FILE_DIR:smallest>"
    GNOMON_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(viewer_tests gnomon smallest own_window)
# Xlib's macros, such as None and Bool, must not reach the other files.
set_source_files_properties(desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
