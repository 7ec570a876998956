# Gives a target of ours the language level and the warnings.
function(gnomon_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON UNITY_BUILD_BATCH_SIZE 0)
    # Designated initialisers leave out fields on purpose.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-math-errno -fno-semantic-interposition)
endfunction()

# One folder of src/ as the static library gnomon_<name>. USES may name only the layers below it.
function(gnomon_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PRIVATE")
    add_library(gnomon_${name} STATIC ${arg_SOURCES})
    gnomon_compile_options(gnomon_${name})
    target_include_directories(gnomon_${name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    target_link_libraries(gnomon_${name} PUBLIC glm::glm ${arg_USES} PRIVATE spdlog::spdlog ${arg_PRIVATE})
    set_property(GLOBAL APPEND PROPERTY GNOMON_MODULES gnomon_${name})
endfunction()
