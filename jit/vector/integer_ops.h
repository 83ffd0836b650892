#pragma once

#include "jit/vector/vec.h"
#include "src/prim/scalar_op.h"

namespace runir::jit::vec {

// An integer op on zero-extended operands of `bits` bits. An op of one operand ignores `b`.
// A comparison gives conditions as wide as the operands' lanes.
Value ApplyInteger(prim::ScalarOp op, int bits, const Value& a, const Value& b);

}  // namespace runir::jit::vec
