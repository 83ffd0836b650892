// Sorting. Every sort is stable.
#pragma once

#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/prim/builder.h"
#include "src/prim/ops/elements.h"

namespace runir::prim {

// An unsigned integer of 32 or 64 bits that sorts as `x` does under SortsAfter. Its complement
// sorts the other way.
Scalar SortKey(const Scalar& x);
View SortKeys(Builder& b, const View& x, bool descending);

// For each line along `axis`, the positions of its `count` least keys, in order of key.
View OrderByKey(Builder& b, const View& keys, int axis, int64_t count);

// The positions that sort views of one shape together along `axis`, by a merge sort, which is many
// times slower. `before` gets an element of each view from two positions, and says whether the
// first must strictly precede the second.
View OrderByComparison(Builder& b, std::span<const View> views, int axis,
                       absl::FunctionRef<Scalar(Scalars first, Scalars second)> before);

// The elements of `x` at the positions along `axis` that one of those two gave.
View Reorder(Builder& b, const View& x, int axis, const View& order);

}  // namespace runir::prim
