// Where MLIR lets an op yield poison, run-ir yields a documented value, and says so.
#pragma once

#include <cstdint>
#include <string>

#include "runir/element_type.h"
#include "src/prim/scalar_op.h"

namespace runir::interp {

// The position of the operand that decides whether `op` yields poison, or -1 if it never does.
int PoisonOperand(prim::ScalarOp op);

// `bits` are those of that operand. The types are as for prim::Evaluate.
bool YieldsPoison(prim::ScalarOp op, ElementType result, ElementType operand, uint64_t bits);
std::string DescribePoison(prim::ScalarOp op, ElementType result, ElementType operand,
                           uint64_t bits);

}  // namespace runir::interp
