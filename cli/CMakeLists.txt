find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(cognate ${sources})
target_compile_definitions(cognate PRIVATE CLI11_COMPILE COGNATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cognate PRIVATE cognate_lsp cognate_training CLI11::CLI11
                                      nlohmann_json::nlohmann_json)
target_precompile_headers(cognate PRIVATE ${COMMON_HEADERS} <CLI/CLI.hpp> <nlohmann/json.hpp>)
add_dependencies(cognate cognate_models cognate-clang cognate-sandbox)

# Compile the HTML report's three files into the program.
set(page "")
foreach(part Html Css Js)
  string(TOLOWER page.${part} name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/${name})
  file(READ report/page/${name} text)
  string(APPEND page "constexpr std::string_view kPage${part} = R\"page(${text})page\";\n")
endforeach()
file(CONFIGURE OUTPUT page.inc CONTENT "@page@" @ONLY)
target_include_directories(cognate PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# `doctor` misses any weights file that was here at the build.
file(GLOB weights CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/weights/*.safetensors)
list(TRANSFORM weights REPLACE ".*/(.*)\\.safetensors" "\"\\1\",")
list(JOIN weights "\n" weights)
file(CONFIGURE OUTPUT weights.inc CONTENT "@weights@" @ONLY)
