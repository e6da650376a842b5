find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(cognate_tests ${sources} ${support})
target_compile_options(cognate_tests PRIVATE -O0)
target_compile_definitions(cognate_tests PRIVATE COGNATE_PROGRAM="$<TARGET_FILE:cognate>"
                                                 COGNATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(cognate_tests PRIVATE cognate_lsp cognate_training GTest::gmock_main
                                            nlohmann_json::nlohmann_json)
target_precompile_headers(cognate_tests PRIVATE ${COMMON_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
add_dependencies(cognate_tests cognate)

# The tests load it into the program with LD_PRELOAD.
add_library(simulated_gpu MODULE models/simulated_gpu.cpp)
target_compile_options(simulated_gpu PRIVATE -O0)
target_link_libraries(simulated_gpu PRIVATE cognate_torch)
target_compile_definitions(cognate_tests PRIVATE SIMULATED_GPU="$<TARGET_FILE:simulated_gpu>")
add_dependencies(cognate_tests simulated_gpu)

# One test of `fix` needs pytest.
gtest_discover_tests(cognate_tests DISCOVERY_MODE PRE_TEST
  PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_append:$ENV{CONDA_PREFIX}/../python/bin)

add_test(NAME HtmlReport.WorksInChromium
         COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/cli/html_report.ts $<TARGET_FILE:cognate>)
add_test(NAME PullRequest.GatesOnAMockOfEachForge
         COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/integrations/pull_request_test.py
                 $<TARGET_FILE:cognate>)
add_test(NAME Ray.ScansAsOneMachineDoes
         COMMAND $ENV{CONDA_PREFIX}/../ray/bin/python
                 ${CMAKE_CURRENT_SOURCE_DIR}/integrations/ray_test.py $<TARGET_FILE:cognate>)
set_tests_properties(Ray.ScansAsOneMachineDoes PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
add_subdirectory(editors)
add_subdirectory(fuzz)
