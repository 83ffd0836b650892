#pragma once

#include <cstddef>
#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "jit/tile/kernel.h"
#include "jit/vector/kernel.h"

namespace runir::plan {

// Compiles each distinct kernel once, so that the layers of a model share their code. The key is
// the kernel's whole description, so no field can be left out of it. Many threads may use it.
class CodeCache {
 public:
  explicit CodeCache(const jit::VectorUnit& unit) : unit_(unit) {}

  jit::VectorKernel Get(const jit::VectorNest& nest);
  jit::Code Get(const jit::ContractionKernel& kernel);

 private:
  // Reads only enough fields to tell most kernels apart.
  struct Hash {
    size_t operator()(const jit::VectorNest& nest) const;
    size_t operator()(const jit::ContractionKernel& kernel) const;
  };

  const jit::VectorUnit unit_;
  std::mutex mutex_;
  absl::flat_hash_map<jit::VectorNest, jit::VectorKernel, Hash> vector_kernels_;
  absl::flat_hash_map<jit::ContractionKernel, jit::Code, Hash> tile_kernels_;
};

}  // namespace runir::plan
