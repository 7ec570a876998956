gnomon_module(core SOURCES log.cpp output.cpp setting_kinds.cpp settings_table.cpp space.cpp text.cpp)
