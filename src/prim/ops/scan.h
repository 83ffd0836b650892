// Ops that visit elements in order: loops over points, scans and sorts.
#pragma once

#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/prim/builder.h"
#include "src/prim/ops/elements.h"

namespace runir::prim {

// Runs `body` at each point of `extents`, in row-major order, as nested loops. With Extract and
// Insert, this is any scatter.
Values ForEachPoint(Builder& b, const Dims& extents, Values carried,
                    absl::FunctionRef<Values(Scalars indices, Values carried)> body);

// The inclusive scan along `axis`. The first element is kept as it is.
View Scan(Builder& b, const View& view, int axis,
          absl::FunctionRef<Scalar(const Scalar& so_far, const Scalar& element)> step);
// In f64 or i64.
View CumulativeSum(Builder& b, const View& x, int axis);

// Sorts views of one shape together along `axis`, stably, in O(n log n). `before` gets an element
// of each view from two positions, and says whether the first must strictly precede the second.
std::vector<View> Sort(Builder& b, std::span<const View> views, int axis,
                       absl::FunctionRef<Scalar(Scalars first, Scalars second)> before);

}  // namespace runir::prim
