add_executable(run-ir
  bench_command.cc
  command.cc
  command_line.cc
  console.cc
  diff_command.cc
  inspect_command.cc
  json.cc
  main.cc
  plan_report.cc
  record_command.cc
  run_command.cc
  session.cc
  test_command.cc
  tolerance_flags.cc)
runir_configure(run-ir)
add_executable(runir::run-ir ALIAS run-ir)
runir_link_standalone(run-ir)
target_link_libraries(run-ir PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(run-ir PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${runir_BINARY_DIR})
