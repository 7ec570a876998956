find_package(ZLIB REQUIRED)

gnomon_tests(load SOURCES load_test.cpp USES gnomon_load PkgConfig::IMAGE_CODECS ZLIB::ZLIB)
