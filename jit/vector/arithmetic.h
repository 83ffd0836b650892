// Every ScalarOp, on a vector of elements at a time.
#pragma once

#include "jit/vector/vec.h"
#include "runir/element_type.h"
#include "src/prim/scalar_op.h"

namespace runir::jit::vec {

// Follows prim::Evaluate, exactly but for the functions. `operand` is the last operand's type.
Value Apply(prim::ScalarOp op, ElementType result, ElementType operand, const Value& a,
            const Value& b = {}, const Value& c = {});

// Whether Apply goes lane by lane through prim::Evaluate, whatever the operands.
bool IsLaneByLane(prim::ScalarOp op, ElementType operand);

}  // namespace runir::jit::vec
