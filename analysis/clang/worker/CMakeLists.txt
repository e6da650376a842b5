# Clang's CMake package probes the host for libraries that its two shared ones do not need.
find_path(CLANG_INCLUDE clang/Frontend/PrecompiledPreamble.h REQUIRED)
find_library(CLANG_LIBRARY clang-cpp REQUIRED)
find_library(LLVM_LIBRARY LLVM REQUIRED)

add_executable(cognate-clang compile_command.cpp main.cpp completion_scope.cpp standard_library.cpp
                             unit.cpp)
set_target_properties(cognate-clang PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec)
target_include_directories(cognate-clang SYSTEM PRIVATE ${CLANG_INCLUDE})
target_link_libraries(cognate-clang PRIVATE ${CLANG_LIBRARY} ${LLVM_LIBRARY} cognate_support
                                            nlohmann_json::nlohmann_json Threads::Threads)
target_link_options(cognate-clang PRIVATE LINKER:--as-needed)
# The time is spent in Clang's library, so a quick build matters more than optimising.
target_compile_options(cognate-clang PRIVATE -O1)
