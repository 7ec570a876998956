find_package(embree 3 REQUIRED)

# A library of its own, because unlike test bodies it is worth optimising.
add_library(gnomon_judge STATIC judge.cpp)
gnomon_compile_options(gnomon_judge)
target_link_libraries(gnomon_judge PUBLIC gnomon_scene PRIVATE embree)

gnomon_tests(render
    SOURCES accuracy_test.cpp cache_test.cpp cubes_test.cpp embedding_test.cpp options_test.cpp rendering.cpp
            robustness_test.cpp
    USES gnomon_gl gnomon_headless gnomon_judge gnomon_render)

# Reruns the tests named *OnEveryDriver with Mesa posing as an older driver. Mesa's shader cache is off, because
# it would pass shaders that the older compiler must refuse.
function(gnomon_old_driver_test version glsl extensions)
    add_test(NAME render_gl${version} COMMAND render_tests --gtest_brief=1 --gtest_filter=*OnEveryDriver)
    set_property(TEST render_gl${version} PROPERTY ENVIRONMENT
        MESA_GL_VERSION_OVERRIDE=${version} MESA_GLSL_VERSION_OVERRIDE=${glsl} MESA_SHADER_CACHE_DISABLE=true
        "MESA_EXTENSION_OVERRIDE=${extensions}")
endfunction()

set(after_gl41 "-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object -GL_ARB_shader_image_load_store \
-GL_ARB_multi_draw_indirect -GL_ARB_base_instance -GL_ARB_clip_control -GL_ARB_shading_language_420pack")
gnomon_old_driver_test(3.3 330 "${after_gl41} -GL_ARB_texture_cube_map_array -GL_ARB_texture_gather -GL_ARB_gpu_shader5")
gnomon_old_driver_test(4.1 410 "${after_gl41}")
