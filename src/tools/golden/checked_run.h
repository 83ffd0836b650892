// The runs that `test` and `record` make, in which unset memory and freed buffers are faults.
// Everything here throws an Error.
#pragma once

#include <span>
#include <vector>

#include "src/tools/compare/version.h"

namespace runir::tools {

// Makes the calls in order, on the program's engine and on globals of their own.
TrialRun RunCalls(std::span<const Invocation> calls, const CallOptions& options);

// Those of the last call. Throws its fault, if it had one.
const std::vector<Tensor>& ResultsOf(const TrialRun& run, const Invocation& last);

// Fails, and names the op, if what the run gives depends on memory that nothing wrote.
void RequireSetMemory(const TrialRun& run);
// The same for a run whose results are known to be right, which takes one run less.
void RequireSetMemoryOfRightRun(const TrialRun& run);

}  // namespace runir::tools
