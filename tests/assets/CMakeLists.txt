find_package(ZLIB REQUIRED)

gnomon_tests(assets SOURCES files_test.cpp images_test.cpp USES gnomon_assets PkgConfig::IMAGE_CODECS ZLIB::ZLIB)
