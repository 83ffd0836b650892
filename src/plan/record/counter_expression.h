#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "src/plan/record/tracer.h"

namespace runir::plan {

// A scalar of an open region as a function of the enclosing loops' counters, such as the size of a
// tile: min(8, 100 - 8 * i).
class CounterExpression {
 public:
  CounterExpression(Tracer& tracer, ValueId root);

  // Whether it needs something that a region loads or carries.
  bool depends_on_data() const { return depends_on_data_; }
  // A run-time scalar from outside all regions that it needs, if there is one.
  ValueId outer_scalar() const { return outer_scalar_; }
  // The depths of the loops whose counters it needs, outermost first.
  const std::vector<int>& loops() const { return loops_; }

  // Gives its value in the loops' first iterations, and brings their ends forward so that it keeps
  // that value throughout. It must need only counters, and their ends must be known.
  uint64_t Narrow(const CallEnvironment& environment);

 private:
  struct Operation {
    prim::ScalarOp op;
    ElementType type;
    ElementType operand_type;
    int32_t result;  // Positions in `values_`.
    std::array<int32_t, 3> operands;
  };

  std::vector<ValueId> Collect(ValueId root);
  uint64_t Evaluate();
  // Moves loop number `loop`, and those inside it, through their ranges. Gives the first counter at
  // which the value is not `expected`, or the end.
  int64_t FirstChange(size_t loop, uint64_t expected, const CallEnvironment& environment);

  Tracer& tracer_;
  bool depends_on_data_ = false;
  ValueId outer_scalar_ = kNoValue;
  std::vector<int> loops_;
  std::vector<int32_t> counters_;  // Positions in `values_`, for each loop.
  std::vector<Operation> operations_;
  std::vector<uint64_t> values_;
  int32_t root_ = 0;
  uint32_t evaluations_ = 0;
};

}  // namespace runir::plan
