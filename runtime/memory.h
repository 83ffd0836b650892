// Memory for tensors.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "runir/tensor.h"

namespace runir {

inline constexpr size_t kCacheLine = 64;

// Uninitialised memory that starts on a cache line. Large blocks ask for huge pages.
// Throws if there is not enough.
std::shared_ptr<void> AllocateBytes(size_t bytes);

// A tensor with uninitialised elements.
Tensor AllocateTensor(ElementType type, std::span<const int64_t> shape);

}  // namespace runir
