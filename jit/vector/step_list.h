#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "jit/vector/expression.h"

namespace runir::jit::vec {

// Builds an expression, sharing equal terms and working out how each varies.
class StepList {
 public:
  explicit StepList(const Domain& domain) : domain_(domain) {}

  // The reference lasts until the next term is added.
  const Term& operator[](int32_t term) const { return terms_[term]; }

  int32_t Add(const prim::Instruction& instruction, int64_t lane_stride = 0);
  int32_t Constant(ElementType type, uint64_t bits);
  int32_t Float(ElementType type, double value);
  // The result has the last operand's type, or is an i1 for a comparison.
  int32_t Apply(prim::ScalarOp op, int32_t a, int32_t b = -1, int32_t c = -1);
  int32_t Convert(prim::ScalarOp op, int32_t a, ElementType to);
  int32_t Reduce(prim::ScalarOp op, int32_t a, Term::Variant variant = Term::kPlain,
                 int32_t b = -1);

  // Drops the terms that neither a result nor a check needs.
  Expression Finish(std::vector<int32_t> results) &&;

 private:
  bool Varies(const Term& term) const;

  const Domain& domain_;
  std::vector<Term> terms_;
  absl::flat_hash_map<std::pair<prim::Instruction, int64_t>, int32_t> shared_;
};

}  // namespace runir::jit::vec
