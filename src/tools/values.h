// The values of --input and --expected_output.
#pragma once

#include <string>
#include <vector>

#include "runir/info.h"
#include "runir/tensor.h"

namespace runir::tools {

struct GivenValue {
  enum class Kind : uint8_t { kText, kArray, kRandom, kIgnored };

  Kind kind = Kind::kText;
  // A random value's has no elements, and is absent if the flag gave no type.
  Tensor tensor;
};

// Reads one value for each of `targets`, whose types serve bare numbers and raw files. `*f.npy` and
// `@f.npz` give several, and `+f.npy` goes on from where the flag before left off.
std::vector<GivenValue> ReadValues(std::string_view flag, const std::vector<std::string>& texts,
                                   const std::vector<ValueInfo>& targets);

}  // namespace runir::tools
