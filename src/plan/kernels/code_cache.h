#pragma once

#include <string>

#include "absl/container/flat_hash_map.h"
#include "jit/tile/kernel.h"
#include "jit/vector/kernel.h"

namespace runir::plan {

// Compiles each distinct kernel once, so that the layers of a model share their code.
class CodeCache {
 public:
  jit::VectorKernel Get(const jit::RowKernel& kernel);
  jit::VectorKernel Get(const jit::FoldKernel& kernel);
  jit::Code Get(const jit::ContractionKernel& kernel);

 private:
  template <typename Compiler>
  jit::VectorKernel Find(const std::string& key, Compiler compile);

  absl::flat_hash_map<std::string, jit::VectorKernel> kernels_;
};

}  // namespace runir::plan
