// What a nest does, for reports and for judging how long it takes.
#pragma once

#include <string>

#include "src/plan/fuse/graph.h"

namespace runir::plan {

// Such as "128x1536 over 384": the parallel axes, and then any reduction axes.
std::string DescribeExtents(const Nest& nest);

// Such as "128x1536 over 384 mulf addf, then addf mulf erf".
std::string Describe(const Nest& nest);

// The arithmetic ops over the whole space.
int64_t Flops(const Nest& nest);

// Roughly the instructions for each point of the parallel axes.
int64_t CostPerPoint(const Nest& nest);

}  // namespace runir::plan
