gnomon_module(core SOURCES log.cpp output.cpp setting_kinds.cpp settings_table.cpp space.cpp text.cpp version.cpp)
target_compile_definitions(gnomon_core PRIVATE GNOMON_VERSION="${PROJECT_VERSION}")
