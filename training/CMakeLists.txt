find_package(tomlplusplus REQUIRED)

# Each is compiled in as a string.
foreach(path manifest.toml  algorithms/textbook.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  get_filename_component(name ${path} NAME_WE)
  file(READ ${path} text)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"toml(@text@)toml\"\n" @ONLY)
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(cognate_training STATIC ${sources})
target_include_directories(cognate_training PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cognate_training PUBLIC cognate_analysis PRIVATE tomlplusplus::tomlplusplus)
target_precompile_headers(cognate_training PRIVATE ${COMMON_HEADERS})
