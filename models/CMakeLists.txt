# Also builds alone, as `cmake -S models -B DIR -DCMAKE_PREFIX_PATH=TORCH_FOLDER`, which gives the
# library and `cognate-train`.
cmake_minimum_required(VERSION 3.25)
project(cognate_models LANGUAGES CXX)
include(../cmake/settings.cmake)

find_path(JSON_INCLUDE nlohmann/json.hpp REQUIRED)
find_path(XXHASH_INCLUDE xxhash.h REQUIRED)

add_library(cognate_loader STATIC ../support/platform/library.cpp)
target_link_libraries(cognate_loader PRIVATE ${CMAKE_DL_LIBS})

# Weights files and the loader need no libtorch, so the program links them directly.
file(GLOB file_sources CONFIGURE_DEPENDS decoding/*.cpp files/*.cpp)
add_library(cognate_model_files STATIC ${file_sources})
target_include_directories(cognate_model_files SYSTEM PRIVATE ${JSON_INCLUDE} ${XXHASH_INCLUDE})
target_link_libraries(cognate_model_files PRIVATE cognate_loader)

# find_package(Torch) of a CUDA build runs nvcc, which rejects this compiler.
find_path(TORCH_INCLUDE ATen/ATen.h REQUIRED)
add_library(cognate_torch INTERFACE)
target_include_directories(cognate_torch SYSTEM INTERFACE
  ${TORCH_INCLUDE} ${TORCH_INCLUDE}/torch/csrc/api/include)
# Later Clangs name some templates otherwise than the GCC that built libtorch 2.10 and 2.11.
target_compile_options(cognate_torch INTERFACE $<$<CXX_COMPILER_ID:Clang>:-fclang-abi-compat=17>)
foreach(name torch torch_cpu c10)
  find_library(${name}_library ${name} REQUIRED)
  target_link_libraries(cognate_torch INTERFACE ${${name}_library})
endforeach()

file(GLOB network_sources CONFIGURE_DEPENDS networks/*.cpp)
add_library(cognate_models SHARED ${network_sources})
# libtorch.so brings in the GPU kernels, though no symbol of its own is used.
target_link_options(cognate_models PRIVATE LINKER:--no-as-needed)
# A symbol that libtorch lacks would otherwise be missed only when a network runs. A sanitizer's
# own come from the program.
if(NOT COGNATE_SANITIZE)
  target_link_options(cognate_models PRIVATE LINKER:--no-undefined)
endif()
target_link_libraries(cognate_models PRIVATE cognate_model_files cognate_torch)
# The networks only steer libtorch's kernels, so a quick build matters more than optimising them.
target_compile_options(cognate_models PRIVATE -O1)
target_precompile_headers(cognate_models PRIVATE <torch/torch.h>)

file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share/cognate)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/weights ${CMAKE_BINARY_DIR}/share/cognate/weights SYMBOLIC)

if(PROJECT_IS_TOP_LEVEL)
  add_executable(cognate-train standalone/main.cpp)
  target_link_libraries(cognate-train PRIVATE cognate_model_files)
  add_dependencies(cognate-train cognate_models)
endif()
