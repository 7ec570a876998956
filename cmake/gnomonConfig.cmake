include(CMakeFindDependencyMacro)
find_dependency(glm)

include("${CMAKE_CURRENT_LIST_DIR}/gnomonTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/GnomonImageTest.cmake")
