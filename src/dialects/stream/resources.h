// A stream resource is a buffer of bytes. The tensor and async ops treat it as a value, so they
// write only into copies. The command ops write in place.
#pragma once

#include "src/dialects/bytes.h"

namespace runir::dialects {

// A resource of its own with the bytes of that operand, which is taken.
MemRef CopyOfResource(OpContext& c, int operand);

// The integer that an operand holds.
inline int64_t IntOperand(OpContext& c, int operand) {
  return c.builder().ReadInt(c.scalar(operand));
}

// A new resource of the size that the operand gives.
inline MemRef NewResource(OpContext& c, int size_operand) {
  return AllocateBytes(c.builder(), IntOperand(c, size_operand));
}

}  // namespace runir::dialects
