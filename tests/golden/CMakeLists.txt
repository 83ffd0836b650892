runir_test(golden
  SOURCES cases_test.cc diff_test.cc extract_test.cc intermediates_test.cc mismatch_test.cc
  DEPS runir::runir nlohmann_json::nlohmann_json)
add_dependencies(golden_test run-ir)
target_compile_definitions(golden_test PRIVATE RUNIR_COMMAND="$<TARGET_FILE:run-ir>")

runir_add_golden_tests(format_1)
