#pragma once

#include "src/plan/kernels/codegen.h"

namespace runir::plan {

// A shortcut, such as skipping masked keys, gives what the full computation would only while the
// data is finite and far from overflowing. This adds the steps that look, and returns an i32 that
// they set to 1 if an element is NaN or larger than `limit`, and else to 0. `floats` is of up to 32
// bits.
ArrayId AddMagnitudeSteps(Codegen& codegen, const Access& floats, float limit, Origin origin);

}  // namespace runir::plan
