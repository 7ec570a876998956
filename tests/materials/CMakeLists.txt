gnomon_tests(materials
    SOURCES environment_test.cpp formulas.cpp pbr_test.cpp surface_test.cpp swatch.cpp vrml_test.cpp
            ../render/rendering.cpp
    USES gnomon_gl gnomon_headless gnomon_judge gnomon_render)
