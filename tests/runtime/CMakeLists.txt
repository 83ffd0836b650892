runir_test(runtime SOURCES cgroup_test.cc float_format_test.cc float_scan_test.cc formats_test.cc
  memory_test.cc random_test.cc text_test.cc thread_pool_test.cc DEPS runir_runtime)
