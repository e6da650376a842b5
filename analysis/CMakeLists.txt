find_package(mimalloc REQUIRED)
find_package(simdutf REQUIRED)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
find_library(TREE_SITTER_LIBRARY libtree-sitter.a REQUIRED)
find_package(tomlplusplus REQUIRED)

# Compile synonyms/*.toml into the program as {name, text} pairs.
file(GLOB synonym_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/synonyms/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${synonym_files})
set(synonyms "")
foreach(path ${synonym_files})
  get_filename_component(name ${path} NAME_WE)
  file(READ ${path} text)
  string(APPEND synonyms "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT synonyms.inc CONTENT "@synonyms@" @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/analysis/(clang/worker|repair/trials/launcher)/")
add_library(cognate_analysis STATIC ${sources})
target_include_directories(cognate_analysis PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_property(SOURCE syntax/parsing/grammar.cpp PROPERTY COMPILE_OPTIONS -isystem ${GRAMMAR_HEADERS})
target_precompile_headers(cognate_analysis PRIVATE ${COMMON_HEADERS})
target_link_libraries(cognate_analysis
  PUBLIC cognate_model_files cognate_support fmt::fmt TBB::tbb Threads::Threads
  PRIVATE cognate_grammars ${TREE_SITTER_LIBRARY} PkgConfig::curl
          PkgConfig::pcre2 PkgConfig::sqlite
          mimalloc nlohmann_json::nlohmann_json simdutf::simdutf tomlplusplus::tomlplusplus)

add_subdirectory(clang/worker)
add_subdirectory(repair/trials/launcher)
