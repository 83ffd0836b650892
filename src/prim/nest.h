#pragma once

#include <vector>

#include "runtime/error.h"
#include "src/prim/loop_nest.h"
#include "src/prim/value.h"

namespace runir::prim {

// One result of a nest: a row-major copy of `init`, of which the nest overwrites `window`.
struct Output {
  View init;
  // Has the nest's extents as its shape, and addresses the row-major result. An axis of stride 0
  // is a reduction; a window that covers part of the result is a pad, a concat or an update.
  Layout window;
  Scalar shift;  // As in View.
};

// The main primitive. At each point of `extents`, in row-major order, the body is evaluated and
// then its results are stored in the outputs. Inputs never see those stores. Each input has
// `extents` as its shape, and a kLoad's offset counts from its table's own offset and shift.
struct Nest : LoopNest<View, Output> {
  Origin origin;
  std::vector<Origin> instruction_origins;  // One for each instruction of the body, or none.
};

}  // namespace runir::prim
