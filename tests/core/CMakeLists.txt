find_package(tinyexr REQUIRED)

gnomon_tests(core SOURCES files_test.cpp settings_test.cpp USES gnomon_imageio tinyexr::tinyexr)
