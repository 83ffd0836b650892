// A kReduce term, taken as one partial result in each lane.
#pragma once

#include "jit/vector/expression.h"
#include "jit/vector/vec.h"

namespace runir::jit::vec {

Value Identity(Builder& builder, const Term& reduction);

// Takes in the first `lanes` of the reduction's operands.
Value Accumulate(const Term& reduction, const Value& partial, const Value& a, const Value& b,
                 int lanes);

Value Combine(const Term& reduction, const Value& a, const Value& b);

// Gives every lane the result of them all. It combines the first half of the lanes with the second,
// and so on, so that halving a wide vector is like combining two narrow ones.
Value CombineLanes(const Term& reduction, Value partial);

}  // namespace runir::jit::vec
