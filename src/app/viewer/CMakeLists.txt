pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)

gnomon_module(viewer
    SOURCES
        actions.cpp bars.cpp controls.cpp demo_command.cpp document.cpp file_watch.cpp interface.cpp
        lights_panel.cpp markers.cpp navigator.cpp notices.cpp overlay.cpp pick.cpp playhead.cpp
        settings_panel.cpp shell_command.cpp statistics_panel.cpp tree_panel.cpp view_command.cpp viewer.cpp
        widgets.cpp workspace.cpp
    USES gnomon_cli gnomon_window
    PRIVATE gnomon_demo_scenes PkgConfig::IMGUI ${CMAKE_DL_LIBS})
target_compile_definitions(gnomon_viewer PRIVATE GNOMON_FONT_DIR="${GNOMON_FONT_DIR}")
