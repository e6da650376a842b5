# The program finds the other parts by their places beside it, so these folders are fixed.
install(TARGETS cognate DESTINATION bin)
install(TARGETS cognate_models DESTINATION lib)
install(TARGETS cognate-clang cognate-sandbox DESTINATION libexec)
install(DIRECTORY models/weights DESTINATION share/cognate
        FILES_MATCHING PATTERN *.safetensors PATTERN NOTICE.md)
install(FILES integrations/AGENTS.md integrations/pull_request.py
        DESTINATION share/cognate/integrations)
install(FILES LICENSE DESTINATION share/cognate)
set_target_properties(cognate cognate_models cognate-clang PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
