find_package(tomlplusplus REQUIRED)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS manifest.toml)
file(READ manifest.toml manifest)
file(CONFIGURE OUTPUT manifest.inc CONTENT "R\"toml(@manifest@)toml\"\n" @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(cognate_training STATIC ${sources})
target_include_directories(cognate_training PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cognate_training PUBLIC cognate_analysis PRIVATE tomlplusplus::tomlplusplus)
target_precompile_headers(cognate_training PRIVATE ${COMMON_HEADERS})
