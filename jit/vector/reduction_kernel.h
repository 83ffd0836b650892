#pragma once

#include "jit/vector/kernel.h"

namespace runir::jit::vec {

// Compile, for a nest that has an update.
VectorKernel CompileReduction(const VectorNest& nest, const VectorUnit& unit);

}  // namespace runir::jit::vec
