# Each builds the project in consumer/ outside the checkout, and renders with it.
set(routes fetch)
if(GNOMON_INSTALL)
    list(APPEND routes install deb)
endif()
foreach(route ${routes})
    add_test(NAME package.${route}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${route} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(package.${route} PROPERTIES LABELS package)
endforeach()
# It compiles the library again, so it should start first.
set_tests_properties(package.fetch PROPERTIES COST 1000)

# Not built here, but linted.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
gnomon_compile_options(consumer)
target_link_libraries(consumer PRIVATE gnomon::gnomon)
