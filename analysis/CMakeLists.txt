find_package(mimalloc REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(simdutf REQUIRED)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
find_library(TREE_SITTER_LIBRARY libtree-sitter.a REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

# Each is compiled in as a string.
foreach(path algorithms/techniques.toml repair/trials/cognate_probe.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  get_filename_component(name ${path} NAME_WE)
  file(READ ${path} text)
  file(CONFIGURE OUTPUT ${GENERATED}/${name}.inc CONTENT "R\"text(@text@)text\"\n" @ONLY)
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/analysis/clang/worker/")
add_library(cognate_analysis STATIC ${sources})
target_include_directories(cognate_analysis PRIVATE ${GENERATED})
set_property(SOURCE syntax/parsing/grammar.cpp PROPERTY COMPILE_OPTIONS -isystem ${GRAMMAR_HEADERS})
target_precompile_headers(cognate_analysis PRIVATE ${COMMON_HEADERS})
target_link_libraries(cognate_analysis
  PUBLIC cognate_model_files cognate_support fmt::fmt TBB::tbb Threads::Threads
  PRIVATE cognate_grammars ${TREE_SITTER_LIBRARY} PkgConfig::curl
          OpenSSL::Crypto PkgConfig::pcre2 PkgConfig::sqlite
          mimalloc nlohmann_json::nlohmann_json simdutf::simdutf tomlplusplus::tomlplusplus ZLIB::ZLIB)

add_subdirectory(clang/worker)
