// libFuzzer's entry points. The variable RUNIR_FUZZ_TARGET names the target.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "tests/fuzz/mutate.h"
#include "tests/fuzz/targets.h"

namespace {

std::string_view TargetName() {
  static const char* const name = std::getenv("RUNIR_FUZZ_TARGET");
  return name != nullptr ? name : "";
}

std::string_view TextOf(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  const bool reads_ir = TargetName() == "ir" || TargetName() == "run";
  if (!reads_ir || size == 0 || seed % 4 == 0) return LLVMFuzzerMutate(data, size, max_size);
  const std::string text = runir::fuzz::MutateIr(TextOf(data, size), seed);
  if (text.empty() || text.size() > max_size) return size;
  std::ranges::copy(text, data);
  return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  runir::fuzz::RunTarget(TargetName(), TextOf(data, size));
  return 0;
}
