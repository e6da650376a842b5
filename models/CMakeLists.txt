# Weights files and the loader need no libtorch, so the program links them directly.
file(GLOB file_sources CONFIGURE_DEPENDS files/*.cpp)
add_library(cognate_model_files STATIC ${file_sources})
target_link_libraries(cognate_model_files PRIVATE ${CMAKE_DL_LIBS})
