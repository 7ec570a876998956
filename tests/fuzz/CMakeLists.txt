# Each NAME_fuzz.cpp is a libFuzzer program. The glTF one starts from the documents that its tests make:
#   mkdir seeds && GNOMON_FUZZ_SEEDS=seeds tests/gltf/gltf_tests && tests/fuzz/gltf_fuzz seeds -max_len=8192
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source ${fuzzers})
    cmake_path(GET source STEM name)
    if(GNOMON_FUZZ)
        add_executable(${name} ${source})
    else()
        add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source}) # Not built, but linted.
    endif()
    gnomon_compile_options(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name} PRIVATE gnomon_load gnomon_assets)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
