pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)

gnomon_module(headless SOURCES egl_context.cpp headless.cpp USES gnomon_core PRIVATE PkgConfig::EGL)
target_compile_definitions(gnomon_headless PRIVATE EGL_NO_X11)
