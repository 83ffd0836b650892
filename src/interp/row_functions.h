// Scalar ops and copies over a row of elements.
#pragma once

#include <cstdint>

#include "runir/element_type.h"
#include "src/prim/scalar_op.h"

namespace runir::interp {

// The types are as for prim::Evaluate.
struct RowOp {
  prim::ScalarOp op;
  ElementType result;
  ElementType operand;
};

// Gives what prim::Evaluate gives for each element. `out` overlaps no operand.
using RowFunction = void (*)(RowOp op, int64_t count, void* out, const void* a, const void* b,
                             const void* c);

RowFunction FindRowFunction(RowOp op);
// For a binary op of which one operand is a single element. Null for all but the commonest ops.
RowFunction FindRowFunction(RowOp op, int single_operand);

// Strides count elements of `bytes` each.
void CopyRow(int bytes, int64_t count, void* to, int64_t to_stride, const void* from,
             int64_t from_stride);

}  // namespace runir::interp
