#pragma once

#include "runir/tensor.h"

namespace runir::random {

// These put a tensor's elements right against a page that cannot be touched, before or after them.

// A copy that cannot be written either.
Tensor GuardedInput(const Tensor& tensor, bool guard_before);
// Full of junk.
Tensor GuardedOutput(const Tensor& like, bool guard_before);

}  // namespace runir::random
