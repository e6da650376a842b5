find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(cognate ${sources})
target_compile_definitions(cognate PRIVATE COGNATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cognate PRIVATE cognate_lsp cognate_training CLI11::CLI11
                                      nlohmann_json::nlohmann_json)
target_precompile_headers(cognate PRIVATE <CLI/CLI.hpp> <fmt/format.h> <nlohmann/json.hpp>)
add_dependencies(cognate cognate_models)
