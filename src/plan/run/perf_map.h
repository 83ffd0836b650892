#pragma once

#include "src/plan/run/segment.h"

namespace runir::plan {

// Appends the segment's kernels to /tmp/perf-PID.map, where perf looks for names of generated code.
// Throws if the file cannot be written.
void AppendToPerfMap(const Segment& segment);

}  // namespace runir::plan
