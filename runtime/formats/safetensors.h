#pragma once

#include <string>
#include <vector>

#include "runir/tensor.h"
#include "runtime/file.h"

namespace runir {

struct StoredTensor {
  std::string name;
  std::string dtype;  // As the file spells it.
  Tensor tensor;      // No value if the type is one that run-ir does not implement.
};

// The tensors point into `file` and keep it alive; only misaligned and boolean ones are copied.
// Throws if the header is invalid, or does not fit the file.
std::vector<StoredTensor> DecodeSafetensors(const FileBytes& file);

}  // namespace runir
