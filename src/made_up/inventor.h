#pragma once

#include <cstdint>
#include <mutex>
#include <optional>

#include "runir/tensor.h"
#include "src/lower/program.h"
#include "src/made_up/needs.h"
#include "src/made_up/weights.h"

namespace runir::made_up {

// Makes up the inputs and the constants that a module lacks, by the rules of docs/made-up-data.md.
// Recorded golden cases depend on those rules. It studies the module only when first asked, and is
// safe to share between threads.
class Inventor {
 public:
  Inventor(const ir::Module& module, uint64_t seed) : module_(module), seed_(seed) {}

  ConstantPtr MakeConstant(const lower::MissingData& missing) const;
  // Whether the constant would be all ones, for want of any better idea.
  bool IsGuess(const lower::MissingData& missing) const;

  // Without a `shape`, the signature's, with extents chosen for each `?`.
  Tensor MakeInput(const ir::Function& function, const lower::Signature& signature, int index,
                   std::optional<Dims> shape, ThreadPool* pool) const;

 private:
  const Needs& needs() const;
  Weight WeightOf(const lower::MissingData& missing) const;

  const ir::Module& module_;
  uint64_t seed_;
  mutable std::once_flag needs_found_;
  mutable Needs needs_;
  mutable std::once_flag weights_found_;
  mutable Weights weights_;
};

}  // namespace runir::made_up
