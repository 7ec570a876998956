# gnomon_add_image_test(<name> <scene> <reference.png> [<option of gnomon render>...])
#
# Adds a CTest test that renders the scene and compares it with the reference. Relative paths start at the current
# source folder. The picture, and on failure a heat map, go to the current binary folder. The cascade count is
# pinned. Run the test with GNOMON_UPDATE_REFERENCES=1 to write the reference.
function(gnomon_add_image_test name scene reference)
    if(NOT TARGET gnomon::program)
        message(FATAL_ERROR "gnomon_add_image_test needs the program: turn on GNOMON_BUILD_PROGRAM")
    endif()
    string(MAKE_C_IDENTIFIER "${name}" picture)
    add_test(NAME "${name}"
        COMMAND gnomon::program render "${scene}" --reference "${reference}"
            -o "${CMAKE_CURRENT_BINARY_DIR}/${picture}.actual.png" ${ARGN}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties("${name}" PROPERTIES ENVIRONMENT GNOMON_SHADOW_CASCADES=3 LABELS image)
endfunction()
