#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "jit/vector/expression.h"

namespace runir::jit::vec {

// Builds an expression, sharing equal steps and working out how each varies.
class StepList {
 public:
  explicit StepList(const Domain& domain) : domain_(domain) {}

  // The reference lasts until the next step is added.
  const Step& operator[](int32_t step) const { return steps_[step]; }

  int32_t Add(const prim::Instruction& instruction, int64_t lane_stride = 0);
  int32_t Constant(ElementType type, uint64_t bits);
  int32_t Float(ElementType type, double value);
  // The result has the last operand's type, or is an i1 for a comparison.
  int32_t Apply(prim::ScalarOp op, int32_t a, int32_t b = -1, int32_t c = -1);
  int32_t Convert(prim::ScalarOp op, int32_t a, ElementType to);
  int32_t Reduce(prim::ScalarOp op, int32_t a, Step::Variant variant = Step::kPlain,
                 int32_t b = -1);

  // Drops the steps that neither a result nor a check needs.
  Expression Finish(std::vector<int32_t> results) &&;

 private:
  bool Varies(const Step& step) const;

  const Domain& domain_;
  std::vector<Step> steps_;
  absl::flat_hash_map<std::pair<prim::Instruction, int64_t>, int32_t> shared_;
};

}  // namespace runir::jit::vec
