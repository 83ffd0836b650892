// Chooses the axis along which the lanes of a vector kernel run.
#pragma once

#include "src/plan/fuse/nest.h"

namespace runir::plan {

// The parallel axis, from `first_axis` on, along which a map or a reduction is cheapest as vector
// code.
int ChooseLanes(const Nest& nest, int first_axis = 0);

// Moves the best axis for the lanes to the end of the parallel axes, and before it any along which
// an input is contiguous, so that the kernel can transpose blocks. Returns whether there is one.
bool ArrangeLanes(Nest& nest, int first_axis = 0);

}  // namespace runir::plan
