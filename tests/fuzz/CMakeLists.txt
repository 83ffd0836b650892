runir_test(fuzz_findings SOURCES findings_test.cc targets.cc DEPS runir_api)

# The preset `checked` sets this, along with the flags that libFuzzer needs.
if(RUNIR_BUILD_FUZZER)
  add_executable(fuzzer fuzzer.cc mutate.cc targets.cc)
  runir_configure(fuzzer)
  target_link_libraries(fuzzer PRIVATE runir_api -fsanitize=fuzzer)
endif()
