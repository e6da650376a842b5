find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(cognate ${sources})
target_compile_definitions(cognate PRIVATE CLI11_COMPILE COGNATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cognate PRIVATE cognate_lsp cognate_mcp cognate_report cognate_training
                                      CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(cognate PRIVATE ${COMMON_HEADERS} <CLI/CLI.hpp> <nlohmann/json.hpp>)
add_dependencies(cognate cognate_models cognate-clang cognate-sandbox)

# `doctor` misses any weights file that was here at the build.
file(GLOB weights CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/weights/*.safetensors)
list(TRANSFORM weights REPLACE ".*/(.*)\\.safetensors" "\"\\1\",")
list(JOIN weights "\n" weights)
file(CONFIGURE OUTPUT weights.inc CONTENT "@weights@" @ONLY)
target_include_directories(cognate PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
