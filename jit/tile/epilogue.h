// The vector program that finishes a contraction's tile, while its sums are in registers.
#pragma once

#include "jit/tile/kernel.h"
#include "jit/vector/program.h"

namespace runir::jit {

// Its arguments are the sums, row by row. The pointer of a cursor counts the kernel's operands, row
// by row too.
vec::Program BuildEpilogue(const ContractionKernel& kernel, int rows);

}  // namespace runir::jit
