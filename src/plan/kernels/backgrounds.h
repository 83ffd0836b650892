#pragma once

#include "src/plan/kernels/target.h"

namespace runir::plan {

// Adds the steps that give each partial output the rest of its elements. The node then only writes
// its windows.
void LowerBackgrounds(Target& target, Node& node);

}  // namespace runir::plan
