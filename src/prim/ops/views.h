// Other views of a tensor's elements. Axes must be in range.
#pragma once

#include <span>

#include "src/prim/builder.h"
#include "src/prim/ops/shapes.h"

namespace runir::prim {

View Broadcast(const View& x, const Dims& shape);
Views BroadcastAll(std::span<const View> views, const Dims& shape);
View Permute(const View& x, const Dims& order);
View Transpose(const View& x, int first, int second);
// Swaps the last two axes.
View TransposeMatrices(const View& x);
// Puts the axes `from` at the positions `to`. The others keep their order.
View MoveAxes(const View& x, const Dims& from, const Dims& to);
View Unsqueeze(const View& x, int axis);
// Drops axes of extent 1.
View Squeeze(const View& x, Dims axes);
View AtLeast1d(const View& x);
View Narrow(const View& x, int axis, int64_t start, int64_t size, int64_t step = 1);
View Flip(View x, const Dims& axes);
// Replaces one axis by several, of the same count.
View SplitAxis(const View& x, int axis, const Dims& extents);
// The two axes are replaced by a last one.
View Diagonal(const View& x, int64_t offset, int first, int second);
// A 1-d tensor with axes added, so that it broadcasts along `axis` of a tensor of rank `rank`.
View AlongAxis(View vector, int axis, int rank);
// Merges the axes from `first` up to `end`. These two may copy.
View Merge(Builder& b, const View& x, int first, int end);
View Flatten(Builder& b, const View& x);

}  // namespace runir::prim
