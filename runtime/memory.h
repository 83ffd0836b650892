// Memory for tensors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "runir/tensor.h"

namespace runir {

inline constexpr size_t kCacheLine = 64;
inline constexpr int64_t kPageBytes = 4096;

// Where in a page the `number`th large array starts. Loads and stores that are a multiple of 4 KiB
// apart collide in the L1 cache and the store queue.
constexpr int64_t StaggerInPage(int64_t number) {
  return number * 17 * int64_t{kCacheLine} % kPageBytes;
}

// Uninitialised memory that starts on a cache line. Large blocks are staggered, and ask for huge
// pages. Throws if there is not enough.
std::shared_ptr<void> AllocateBytes(size_t bytes);

// A tensor with uninitialised elements.
Tensor AllocateTensor(ElementType type, std::span<const int64_t> shape);

// New pages take no memory until they are written, which suits a cache that is far from full.
Tensor AllocateZeros(ElementType type, std::span<const int64_t> shape);

}  // namespace runir
