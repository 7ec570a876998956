include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gnomon)
write_basic_package_version_file(gnomonConfigVersion.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS gnomon_library EXPORT gnomonTargets)
if(GNOMON_BUILD_PROGRAM)
    install(TARGETS gnomon EXPORT gnomonTargets)
endif()
install(EXPORT gnomonTargets NAMESPACE gnomon:: DESTINATION ${config_folder})
install(FILES cmake/gnomonConfig.cmake cmake/GnomonImageTest.cmake ${PROJECT_BINARY_DIR}/gnomonConfigVersion.cmake
    DESTINATION ${config_folder})
install(DIRECTORY include/gnomon TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Gnomon authors")
set(CPACK_PACKAGE_DESCRIPTION "The gnomon program, the library and its headers. It needs no display and no GPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps cannot see: the driver and font that are opened at run time, and what the headers include.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl-mesa0, libgl1, libgl1-mesa-dri, fonts-dejavu-core, libglm-dev")
include(CPack)
