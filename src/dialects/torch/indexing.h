// Reading and writing tensors at indices that are data. An index out of range is a fault.
#pragma once

#include "src/dialects/torch/tensor_math.h"

namespace runir::torch {

// Replaces `axis` by the axes of `index`.
View Take(Builder& b, const View& x, int axis, const View& index);
// torch.gather, for an index of the same rank.
View GatherElements(Builder& b, const View& x, int axis, const View& index);

// Gives the new value of an element. An unset one replaces the old value.
using Combine = Scalar (*)(const Scalar& old, const Scalar& value);
Scalar Accumulate(const Scalar& old, const Scalar& value);

// For each point p of the indices' common shape, in row-major order, combines values[p, ...] into
// the slice of `into` that has indices[k][p] along axes[k].
View PutSlices(Builder& b, const View& into, const Dims& axes, const Views& indices,
               const View& values, Combine combine);
// The inverse of Take, for a 1-d index.
View PutAlong(Builder& b, const View& into, int axis, const View& index, const View& values,
              Combine combine);
// The inverse of torch.gather. `values` has the shape of `index`.
View PutElements(Builder& b, const View& into, int axis, const View& index, const View& values,
                 Combine combine);

View CumulativeSum(Builder& b, const View& x, int axis);

// For each of `values`, how many elements of a row of `sorted` are below it, or with `right` not
// above it. `sorted` is 1-d, or has the leading axes of `values`.
View SearchSorted(Builder& b, const View& sorted, const View& values, bool right);

// Each i, counts[i] times. Unless `total` is given, the data decide the result's length.
View RepeatIndices(Builder& b, const View& counts, std::optional<int64_t> total = std::nullopt);

// For each axis, the coordinates of the elements that are not zero.
Views NonzeroCoordinates(Builder& b, const View& x);

// NumPy's advanced indexing: x[indices...], where None keeps an axis and a mask covers several.
struct AdvancedIndex {
  AdvancedIndex(Builder& b, const View& x, const Argument& list);

  Dims axes;
  Views indices;  // One for each of `axes`, all of one shape, with none negative.
  int first = 0;  // Where that shape lies in `result_shape`.
  Dims result_shape;
};

}  // namespace runir::torch
