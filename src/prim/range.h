// Bounds on integers, which show that a check cannot fail, or that an op does nothing.
#pragma once

#include <array>
#include <cstdint>

#include "runir/element_type.h"
#include "src/prim/scalar_op.h"

namespace runir::prim {

// Inclusive bounds on an element's bits, read as a signed integer: a true i1 is -1.
struct Range {
  int64_t low = 0;
  int64_t high = 0;

  static Range Any(ElementType type);
  static Range Exactly(ElementType type, uint64_t bits);

  bool is_single() const { return low == high; }
  bool is(int64_t value) const { return low == value && high == value; }
  bool non_negative() const { return low >= 0; }
  // Whether it lies in [0, extent).
  bool IsIndexFor(int64_t extent) const { return low >= 0 && high < extent; }
  // What is left once it has been checked to lie in [0, extent).
  Range CheckedAgainst(int64_t extent) const;
  Range Union(Range other) const;
};

using OperandRanges = std::array<Range, 3>;

// The types are as for Evaluate.
Range RangeOf(ScalarOp op, ElementType result, ElementType operand, const OperandRanges& operands);

// The position of an operand that the result always equals, or -1.
int UnchangedOperand(ScalarOp op, const OperandRanges& operands);

}  // namespace runir::prim
