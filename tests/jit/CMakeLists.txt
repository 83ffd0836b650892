runir_test(jit
  SOURCES
    functions_test.cc
    harness.cc
    kernels_test.cc
    ops_test.cc
  DEPS runir_jit)
