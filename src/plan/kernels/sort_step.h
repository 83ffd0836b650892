#pragma once

#include "src/plan/kernels/step.h"

namespace runir::plan {

// See prim::Backend::Order.
struct SortShape {
  ElementType key_type;
  int64_t rows;
  int64_t length;
  int64_t count;

  // The size, in keys, of the array in which threads work together on a long row.
  int64_t workspace_count() const;
};

// Its operands, which the caller adds, are the keys, the positions, and the workspace if it has any
// elements.
Step SortStep(const SortShape& shape, Origin origin);

}  // namespace runir::plan
