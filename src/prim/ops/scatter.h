// Writing tensors at indices that are data, in row-major order. An index out of range is a fault.
#pragma once

#include "src/prim/builder.h"
#include "src/prim/ops/shapes.h"

namespace runir::prim {

// Gives the new value of an element. An unset one replaces the old value.
using Combine = Scalar (*)(const Scalar& old, const Scalar& value);

// For each point p of the indices' common shape, combines values[p, ...] into
// the slice of `into` that has indices[k][p] along axes[k].
View PutSlices(Builder& b, const View& into, const Dims& axes, const Views& indices,
               const View& values, Combine combine);
// The inverse of Take, for a 1-d index.
View PutAlong(Builder& b, const View& into, int axis, const View& index, const View& values,
              Combine combine);
// The inverse of GatherElements. `values` has the shape of `index`.
View PutElements(Builder& b, const View& into, int axis, const View& index, const View& values,
                 Combine combine);

// For each point p of `offsets`, in order, combines values[p, ...] into the `window` of the
// row-major `into` that is shifted by offsets[p]. A negative offset drops its window. `combine`
// gets the old element of each of `into`, and then that of each of `values`.
Views PutWindows(Builder& b, const Views& into, const View& offsets, const Layout& window,
                 const Views& values, absl::FunctionRef<std::vector<Scalar>(Scalars)> combine);

}  // namespace runir::prim
