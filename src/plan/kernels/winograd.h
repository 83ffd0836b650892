#pragma once

#include "src/plan/fuse/patterns.h"
#include "src/plan/kernels/codegen.h"

namespace runir::plan {

// Computes a 3x3 convolution with 4 multiplications where the direct sum has 9. Returns false, with
// no step added, unless the contraction is one that gains: with constant filters, a stride of 1,
// and enough channels and pixels.
bool AddWinogradSteps(Codegen& codegen, const Nest& whole, Contraction roles);

}  // namespace runir::plan
