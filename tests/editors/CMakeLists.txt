# End-to-end tests in the real editors of pixi's `editors` environment.
set(editors $ENV{CONDA_PREFIX}/../editors/bin)

function(add_editor_test name)
  add_test(NAME Editors.${name} COMMAND bash in-scratch-project.sh ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Editors.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT_MODIFICATION
    "PATH=path_list_append:${editors};PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(plugins ${PROJECT_SOURCE_DIR}/editors)
add_editor_test(Neovim nvim --headless --clean -n --cmd "set runtimepath+=${plugins}/neovim"
                -S ${here}/neovim.lua)
add_editor_test(Emacs emacs -Q --batch -L ${plugins}/emacs -l ${here}/emacs.el
                -f ert-run-tests-batch-and-exit)
add_editor_test(VSCode node ${here}/vscode.ts ${CMAKE_BINARY_DIR}/cognate.vsix ${editors})
