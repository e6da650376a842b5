# Makes FILE look for its libraries in the archive's own folder, and nowhere else.
file(READ_ELF "${FILE}" RPATH rpath RUNPATH runpath)
if(rpath OR runpath)
  file(RPATH_SET FILE "${FILE}" NEW_RPATH "$ORIGIN/../lib")
endif()
