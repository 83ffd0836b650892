// The neutral ops that most torch ops are written in. Those that take a builder, a view or a scalar
// are found through their arguments' namespace.
#pragma once

#include "src/dialects/torch/call.h"
#include "src/prim/ops/assemble.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/elements.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/reduce.h"
#include "src/prim/ops/shapes.h"
#include "src/prim/ops/views.h"

namespace runir::torch {

using prim::Accumulate;
using prim::AxisRange;
using prim::CheckShape;
using prim::ComputeType;
using prim::Element;
using prim::Greatest;
using prim::Highest;
using prim::Join;
using prim::kInfinity;
using prim::Last;
using prim::Least;
using prim::LogAddExp;
using prim::Lowest;
using prim::Part;
using prim::Replaced;
using prim::ResolveShape;
using prim::ScalarOp;
using prim::Scalars;
using prim::Tabulate;
using prim::Views;

}  // namespace runir::torch
