runir_test(tools
  SOURCES activations_test.cc fresh_export_test.cc
    cases_test.cc diff_dispatch_test.cc diff_endings_test.cc diff_lowerings_test.cc diff_rounding_test.cc diff_test.cc diff_weights_test.cc
    diff_extremes_test.cc effects_test.cc extract_test.cc intermediates_test.cc library_test.cc
    mismatch_test.cc reduce_test.cc
  DEPS runir::runir nlohmann_json::nlohmann_json)
add_dependencies(tools_test run-ir)
target_compile_definitions(tools_test PRIVATE RUNIR_COMMAND="$<TARGET_FILE:run-ir>")
