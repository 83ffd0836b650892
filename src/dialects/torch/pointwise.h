// Elementwise ops: PyTorch's broadcasting and type promotion around a formula.
#pragma once

#include <climits>
#include <vector>

#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/tensor_math.h"

namespace runir::torch {

enum class Rule {
  kArithmetic,  // The result has the operands' common type.
  kDivision,    // The same, and an integer second operand of zero is a fault.
  kFloat,       // The same, but integers become floats.
  kBitwise,     // The same, but of integers and bools alone.
  kComparison,  // The operands have their common type, and the result is a bool.
  kLogical,     // Operands and result are bools.
};

// The common type of operands, which are tensors or numbers.
ElementType CommonType(const std::vector<Argument>& operands);

// `formula` sees an element of each operand and then the `parameters`, which are numbers that take
// no part in promotion. All are in the type that the op computes in.
View Pointwise(Call& c, Rule rule, const std::vector<Argument>& operands, Element formula,
               const std::vector<Argument>& parameters = {});

// The same, where the first `operand_count` arguments are the operands, and the rest parameters.
View Pointwise(Call& c, Rule rule, int operand_count, Scalar (*formula)(Scalars));

// The meaning of an op that is only a formula. By default all its arguments are operands.
template <Rule kRule, int kOperandCount = INT_MAX, typename Lambda>
constexpr Meaning Of(Lambda) {
  return [](Call& c) { return Pointwise(c, kRule, kOperandCount, Lambda()); };
}

}  // namespace runir::torch
