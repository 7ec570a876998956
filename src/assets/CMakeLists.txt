find_package(ZLIB REQUIRED)
pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL stb spng libturbojpeg libwebp)

gnomon_module(assets
    SOURCES files.cpp folder_index.cpp gzip.cpp image_codecs.cpp image_decode.cpp load_context.cpp shadow_fields.cpp
        uri.cpp
    USES gnomon_core
    PRIVATE PkgConfig::IMAGE_CODECS TBB::tbb ZLIB::ZLIB)
