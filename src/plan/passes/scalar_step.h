#pragma once

#include <cstdint>
#include <span>

#include "src/plan/passes/memory_classes.h"
#include "src/plan/record/trace.h"

namespace runir::plan {

// Compiles consecutive ops of a bufferized block, which hold no kernel or host call, into one
// scalar kernel. It loads the scalars that come from outside, and stores those that `reads`, which
// counts the reads in the whole trace, shows to be needed elsewhere.
Step ScalarStep(const Trace& trace, const MemoryClasses& classes, std::span<const TraceOp> ops,
                std::span<const int32_t> reads);

}  // namespace runir::plan
