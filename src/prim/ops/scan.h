// Ops that visit elements in order: loops over points, and scans.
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

using ScanStep = absl::FunctionRef<Scalar(const Scalar& so_far, const Scalar& element)>;

// The inclusive scan along `axis`. The first element is kept as it is.
View Scan(Builder& b, const View& view, int axis, ScanStep step);
// The same, but `step` works in the type `wide`, and each result is converted to `type`.
View Scan(Builder& b, const View& view, int axis, ElementType wide, ElementType type,
          ScanStep step);
// In f64 or i64.
View CumulativeSum(Builder& b, const View& x, int axis);

}  // namespace runir::prim
