// libFuzzer's entry point. The variable RUNIR_FUZZ_TARGET names the target.
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const char* const target = std::getenv("RUNIR_FUZZ_TARGET");
  runir::fuzz::RunTarget(target != nullptr ? target : "",
                         {reinterpret_cast<const char*>(data), size});
  return 0;
}
