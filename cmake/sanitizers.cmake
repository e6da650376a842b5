# The grammars, the networks' library and the Clang worker spend their time in libraries that are
# built without sanitizers, so they are left as they are.
set(COGNATE_SANITIZE "" CACHE STRING "What to pass to -fsanitize=")
if(COGNATE_SANITIZE)
  set(hot cognate_model_files cognate_analysis)
  foreach(target ${hot} cognate_training cognate_lsp cognate cognate_tests)
    target_compile_options(${target} PRIVATE -fsanitize=${COGNATE_SANITIZE} -fno-sanitize-recover=all
                           -gline-tables-only "$<IF:$<IN_LIST:${target},${hot}>,-O1,-O0>")
    # An index past a container's size may still lie within its memory.
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
  endforeach()
  target_link_options(cognate_analysis INTERFACE -fsanitize=${COGNATE_SANITIZE})
endif()
