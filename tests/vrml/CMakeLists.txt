find_package(ZLIB REQUIRED)

gnomon_tests(vrml
    SOURCES animation_test.cpp appearance_test.cpp faults_test.cpp geometry_test.cpp language_test.cpp
        vrml1_test.cpp vrml_fixture.cpp
    USES gnomon_load PkgConfig::IMAGE_CODECS ZLIB::ZLIB)
