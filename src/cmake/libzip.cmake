# Finds libzip by its files, since its CMake package in Debian fails without its command-line tools.
find_path(RUNIR_LIBZIP_INCLUDE_DIR zip.h)
find_library(RUNIR_LIBZIP_LIBRARY zip)
if(NOT TARGET libzip::zip AND RUNIR_LIBZIP_INCLUDE_DIR AND RUNIR_LIBZIP_LIBRARY)
  add_library(libzip::zip UNKNOWN IMPORTED)
  set_target_properties(libzip::zip PROPERTIES
    IMPORTED_LOCATION ${RUNIR_LIBZIP_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${RUNIR_LIBZIP_INCLUDE_DIR})
endif()
