runir_test(jit
  SOURCES
    functions_test.cc
    harness.cc
    kernels_test.cc
    ops_test.cc
  DEPS runir_jit)
runir_test(scalar_kernel SOURCES scalar_kernel_test.cc DEPS runir_jit)
