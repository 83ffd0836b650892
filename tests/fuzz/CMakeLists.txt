runir_test(fuzz_findings SOURCES findings_test.cc targets.cc DEPS runir_parser)

# tests/fuzz/run sets this, along with the flags that libFuzzer needs.
if(RUNIR_BUILD_FUZZER)
  add_executable(fuzzer fuzzer.cc targets.cc)
  runir_configure(fuzzer)
  target_link_libraries(fuzzer PRIVATE runir_parser -fsanitize=fuzzer)
endif()
