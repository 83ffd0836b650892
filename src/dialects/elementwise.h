// Ops that are defined on scalars, and apply to each element of tensors and vectors.
#pragma once

#include <functional>
#include <vector>

#include "src/dialects/support.h"

namespace runir::dialects {

// Gives an element of type `to` from one element of each operand.
using ElementFunction = std::function<Scalar(Builder& b, Scalars x, ElementType to)>;

// `results` has a function for each result. The arity is at most 3.
Handler Elementwise(int arity, std::vector<ElementFunction> results);
// For its contract: the operands and results must be all scalars, or all of one shape.
void CheckElementwise(const ir::Op& op);

// One primitive that is not a conversion.
ElementFunction Applying(ScalarOp op);

// Adds an op that rounds to nearest: one that asks for another `roundingmode` is refused.
void AddElementwise(OpTable& table, std::string_view name, int arity, const OpFacts& facts,
                    ElementFunction function);
// The same for an op that is one primitive, or one conversion.
void AddElementwise(OpTable& table, std::string_view name, ScalarOp op);

// The least positive value of a float type that is not denormal.
Scalar SmallestNormal(ElementType type);

enum class Rounding { kNearestEven, kDownward, kUpward, kTowardZero, kNearestAway };
Rounding RoundingOf(const ir::Op& op);

}  // namespace runir::dialects
