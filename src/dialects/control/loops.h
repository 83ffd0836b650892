// Counted loops, as scf, affine and flow have them.
#pragma once

#include "absl/functional/function_ref.h"
#include "src/dialects/support.h"

namespace runir::dialects {

// From `lower` up to but not including `upper`. All three have one integer type.
struct LoopRange {
  Scalar lower;
  Scalar upper;
  Scalar step;
  bool is_unsigned = false;
};

// Runs `body` at each point of the ranges, in row-major order. Faults unless each step is positive.
Values RunLoops(OpContext& c, std::span<const LoopRange> ranges, Values carried,
                absl::FunctionRef<Values(Scalars counters, Values carried)> body);

// Runs the op's region, whose arguments are the counters and then the carried values.
Values RunLoopBody(OpContext& c, Scalars counters, Values carried);

// Runs the op's first region if `condition` holds, and else its second, for its results.
void RunIfElse(OpContext& c, const Scalar& condition);

// One of MLIR's AtomicRMWKinds or CombiningKinds.
class Combiner {
 public:
  explicit Combiner(ir::Attribute kind);
  // From one of the kinds that the vector and gpu dialects have, for elements of `type`. Null adds.
  Combiner(ir::Attribute kind, ElementType type);

  Scalar operator()(Builder& b, const Scalar& so_far, const Scalar& value) const;
  Scalar Identity(ElementType type) const;
  bool adds_floats() const { return op_ == ScalarOp::kAddF; }

 private:
  std::optional<ScalarOp> op_;  // Nothing for `assign`.
};

}  // namespace runir::dialects
