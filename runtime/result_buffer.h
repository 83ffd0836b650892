#pragma once

#include "runir/tensor.h"
#include "runtime/dims.h"
#include "runtime/error.h"

namespace runir {

// Throws unless the tensor that was given for result `number` can hold one of that type.
inline void CheckResultBuffer(const Tensor& buffer, size_t number, ElementType type,
                              const Dims& shape) {
  if (buffer.shape() == shape && buffer.type().bits == type.bits) return;
  FailInvalid("result {} is a {}, but the tensor given for it is a {}", number,
              Tensor::Wrap(type, shape, nullptr).TypeString(), buffer.TypeString());
}

}  // namespace runir
