// Exchanging tensors with PyTorch, NumPy, JAX and others, with no copy.
#pragma once

#include "absl/status/statusor.h"
#include "runir/tensor.h"

struct DLManagedTensor;

namespace runir {

// Takes a row-major tensor in CPU memory. On success it owns `managed`, and calls its deleter when
// the last copy of the result is gone.
absl::StatusOr<Tensor> FromDLPack(DLManagedTensor* managed);

// The result keeps the elements alive until its deleter is called.
absl::StatusOr<DLManagedTensor*> ToDLPack(const Tensor& tensor);

}  // namespace runir
