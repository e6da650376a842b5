find_package(Boost CONFIG REQUIRED)
find_package(simdutf REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(cognate_lsp STATIC ${sources})
target_compile_definitions(cognate_lsp PRIVATE COGNATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cognate_lsp
  PUBLIC cognate_engine
  PRIVATE Boost::headers nlohmann_json::nlohmann_json simdutf::simdutf)
target_precompile_headers(cognate_lsp PRIVATE ${COMMON_HEADERS})
