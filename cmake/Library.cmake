# gnomon::gnomon: the modules so far as one shared library, whose users need no package of ours but glm.
get_property(modules GLOBAL PROPERTY GNOMON_MODULES)
list(TRANSFORM modules REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)

add_library(gnomon_library SHARED ${objects})
add_library(gnomon::gnomon ALIAS gnomon_library)
set_target_properties(gnomon_library PROPERTIES
    OUTPUT_NAME gnomon
    EXPORT_NAME gnomon
    LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(gnomon_library PUBLIC cxx_std_20)
target_include_directories(gnomon_library PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(gnomon_library PUBLIC glm::glm PRIVATE ${modules})
target_link_options(gnomon_library PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map")
