file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cognate_engine STATIC ${sources})
target_link_libraries(cognate_engine PUBLIC cognate_analysis PRIVATE nlohmann_json::nlohmann_json)
target_precompile_headers(cognate_engine PRIVATE ${COMMON_HEADERS})
