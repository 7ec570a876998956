pkg_check_modules(IMAGE_WRITERS REQUIRED IMPORTED_TARGET libdeflate libturbojpeg spng)
find_package(tinyexr REQUIRED)

gnomon_module(imageio
    SOURCES compare.cpp read.cpp write_exr.cpp write_jpeg.cpp write_png.cpp
    USES gnomon_core
    PRIVATE gnomon_assets PkgConfig::IMAGE_WRITERS tinyexr::tinyexr)
