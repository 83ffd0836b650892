#pragma once

#include "src/plan/fuse/simplify.h"

namespace runir::plan {

// Suits constants to the fused nests that read them: multiplies out the scales that follow a sum of
// products, as a batch norm's do, and transposes those that a kernel's lanes would stride through.
void ArrangeConstants(Graph& graph, ConstantFolder fold);

}  // namespace runir::plan
