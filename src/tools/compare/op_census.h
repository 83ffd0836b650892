// What the ops that a function computes with say about its results, without running it.
#pragma once

#include "runir/function.h"

namespace runir::tools {

// For where rounding cannot be measured: the share that suits the coarsest float type in which the
// function computes.
double AssumedShare(const Function& function);

// Whether some kind of op that `earlier` computes with is gone, as after a lowering.
bool ReplacesOps(const Function& earlier, const Function& later);

// Whether some op makes an integer overflow poison, as `nsw` does.
bool AssumesNoOverflow(const Function& function);

}  // namespace runir::tools
