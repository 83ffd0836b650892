// Lowers maps, rows and general folds.
#pragma once

#include "src/plan/kernels/target.h"

namespace runir::plan {

// The parallel axis, from `first_axis` on, along which a map or a fold is cheapest as vector code.
int ChooseLanes(const Node& node, int first_axis = 0);

// Moves the best axis for the lanes to the end of the parallel axes, and before it any along which
// an input is contiguous, so that the kernel can transpose blocks. Returns whether there is one.
bool ArrangeLanes(Node& node, int first_axis = 0);

// These ignore the backgrounds of partial outputs.
void LowerVector(Target& target, Node node, const char* kind = nullptr);
void LowerSequential(Target& target, Node node);

}  // namespace runir::plan
