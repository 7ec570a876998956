gnomon_module(reference SOURCES record.cpp verdict.cpp USES gnomon_imageio gnomon_render)
