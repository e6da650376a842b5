find_package(simdutf REQUIRED)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# models/ defines cognate_loader, since it needs that when it builds alone.
list(FILTER sources EXCLUDE REGEX "/support/platform/(launcher/|library\\.cpp)")
add_library(cognate_support STATIC ${sources})
target_link_libraries(cognate_support
  PUBLIC cognate_loader
  PRIVATE fmt::fmt PkgConfig::curl PkgConfig::uv simdutf::simdutf)

add_subdirectory(platform/launcher)
