runir_test(robustness SOURCES limits_test.cc outputs_test.cc wrong_files_test.cc)
add_dependencies(robustness_test run-ir)
target_compile_definitions(robustness_test PRIVATE RUNIR_COMMAND="$<TARGET_FILE:run-ir>")
