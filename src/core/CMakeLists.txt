gnomon_module(core SOURCES log.cpp space.cpp)
