runir_component(interp HOT
  SOURCES
    interpreter.cc
    loop_order.cc
    poison.cc
    row_functions.cc
    row_program.cc
    run_loops.cc
  DEPS runir_prim)

# Plain loops over a row, which the compiler should vectorise for the baseline instruction set.
set_source_files_properties(row_functions.cc PROPERTIES COMPILE_OPTIONS
  "$<$<CONFIG:Release>:-O3>;-fno-math-errno;-fno-trapping-math")
