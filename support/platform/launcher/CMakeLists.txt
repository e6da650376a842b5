add_executable(cognate-sandbox landlock.cpp main.cpp mounts.cpp)
set_target_properties(cognate-sandbox PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec)
# It starts once for each run of the tests, and loading the shared library would double that cost.
target_link_options(cognate-sandbox PRIVATE -static-libstdc++ -static-libgcc)
