#pragma once

#include "src/plan/kernels/codegen.h"

namespace runir::plan {

// Adds the steps that give each partial output the rest of its elements. The nest then only writes
// its windows.
void AddInitSteps(Codegen& codegen, Nest& nest);

}  // namespace runir::plan
