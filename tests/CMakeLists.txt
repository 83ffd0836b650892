add_library(runir_test_main STATIC support/main.cc)
runir_configure(runir_test_main)
target_compile_options(runir_test_main PRIVATE -O0)
set_target_properties(runir_test_main PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(runir_test_main PUBLIC Catch2::Catch2)

# One test program for each part, linked with that part alone. Optimising tests only slows the build.
function(runir_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;DEPS" ${ARGN})
  add_executable(${name}_test ${arg_SOURCES})
  runir_configure(${name}_test)
  target_compile_options(${name}_test PRIVATE -O0)
  set_target_properties(${name}_test PROPERTIES
    RUNIR_USES_CATCH ON UNITY_BUILD ${RUNIR_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name}_test PRIVATE runir_test_main ${arg_DEPS})
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${runir_SOURCE_DIR})
endfunction()

foreach(part runtime parser parser/find prim interp jit plan dialects torch api tools golden cli random fuzz robustness)
  add_subdirectory(${part})
endforeach()
