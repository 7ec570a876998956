# With --mx the function pointers live in a struct, so they cannot clash with a host's own loader.
find_program(GLAD glad REQUIRED)
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
    COMMAND ${GLAD} --quiet --reproducible --api gl:core=4.5 --extensions GL_EXT_texture_filter_anisotropic
            --out-path ${glad_dir} c --mx
    COMMENT "Generating the OpenGL loader" VERBATIM)

set(shader_root ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${shader_root} ${shader_root}/*)
list(TRANSFORM shaders PREPEND ${shader_root}/ OUTPUT_VARIABLE shader_paths)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/shader_files.cpp)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DROOT=${shader_root} "-DFILES=${shaders}" -DOUTPUT=${embedded}
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
    DEPENDS ${shader_paths} ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
    COMMENT "Embedding the shaders" VERBATIM)

gnomon_module(gl
    SOURCES device.cpp objects.cpp program.cpp shader_source.cpp state_guard.cpp ${embedded} ${glad_dir}/src/gl.c
    USES gnomon_core)
target_include_directories(gnomon_gl SYSTEM PUBLIC $<BUILD_INTERFACE:${glad_dir}/include>)
set_source_files_properties(${glad_dir}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)
# A host may link a glad of its own, whose entry points have the same names.
target_compile_definitions(gnomon_gl PRIVATE
    gladLoadGLContext=gnomonLoadGl gladLoadGLContextUserPtr=gnomonLoadGlUserPtr)
add_custom_target(gnomon_gl_generated DEPENDS ${glad_dir}/include/glad/gl.h ${embedded})
add_dependencies(gnomon_gl gnomon_gl_generated)
add_dependencies(gnomon_generated gnomon_gl_generated)
