runir_component(interp HOT
  DEPS runir_prim)

# Plain loops over a row, which the compiler should vectorise for the baseline instruction set.
set_source_files_properties(row_functions.cc PROPERTIES COMPILE_OPTIONS
  "$<$<CONFIG:Release>:-O3>;-fno-math-errno;-fno-trapping-math")
