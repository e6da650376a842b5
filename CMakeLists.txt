cmake_minimum_required(VERSION 3.29)
project(cognate VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/settings.cmake)
include(cmake/languages.cmake)

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

# Precompiled, these spare each file a third of its time in the compiler and in clang-tidy.
set(COMMON_HEADERS <algorithm> <array> <filesystem> <functional> <map> <memory> <mutex> <optional>
                   <set> <span> <stop_token> <string> <unordered_map> <vector> <fmt/format.h>)

add_subdirectory(third_party)
add_subdirectory(support)
add_subdirectory(models)
add_subdirectory(analysis)
add_subdirectory(training)
add_subdirectory(engine)
add_subdirectory(report)
add_subdirectory(lsp)
add_subdirectory(mcp)
add_subdirectory(cli)

option(BUILD_TESTING "Build the tests and the fuzz targets" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/install.cmake)
include(cmake/sanitizers.cmake)
