find_package(simdutf REQUIRED)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(cognate_support STATIC ${sources})
target_link_libraries(cognate_support PRIVATE fmt::fmt PkgConfig::uv simdutf::simdutf)
