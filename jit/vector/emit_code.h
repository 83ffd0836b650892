#pragma once

#include "jit/code.h"
#include "jit/vector/program.h"

namespace runir::jit::vec {

// Gives a VectorKernel::Function.
Code EmitCode(const Program& program);

}  // namespace runir::jit::vec
