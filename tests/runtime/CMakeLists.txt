runir_test(runtime SOURCES formats_test.cc memory_test.cc random_test.cc DEPS runir_runtime)
