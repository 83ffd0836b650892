#include "src/prim/ops/views.h"

#include <algorithm>
#include <functional>

namespace runir::prim {

View Broadcast(const View& x, const Dims& shape) { return x.With(x.layout.BroadcastTo(shape)); }

Views BroadcastAll(std::span<const View> views, const Dims& shape) {
  Views result;
  for (const View& view : views) result.push_back(Broadcast(view, shape));
  return result;
}

View Permute(const View& x, const Dims& order) { return x.With(x.layout.Permute(order)); }

View Transpose(const View& x, int first, int second) {
  if (first == second) return x;
  Dims order = AxisRange(0, x.rank());
  std::swap(order[first], order[second]);
  return Permute(x, order);
}

View TransposeMatrices(const View& x) { return Transpose(x, x.rank() - 2, x.rank() - 1); }

View MoveAxes(const View& x, const Dims& from, const Dims& to) {
  Dims order(x.rank(), -1);
  for (size_t i = 0; i < from.size(); ++i) order[to[i]] = from[i];
  for (int axis = 0; axis < x.rank(); ++axis) {
    if (std::ranges::count(from, axis) == 0) *std::ranges::find(order, -1) = axis;
  }
  return Permute(x, order);
}

View Unsqueeze(const View& x, int axis) { return x.With(x.layout.InsertAxis(axis)); }

View Squeeze(const View& x, Dims axes) {
  std::ranges::sort(axes, std::greater());
  Layout layout = x.layout;
  for (int64_t axis : axes) layout = layout.Select(static_cast<int>(axis), 0);
  return x.With(layout);
}

View AtLeast1d(const View& x) { return x.rank() == 0 ? Unsqueeze(x, 0) : x; }

View Narrow(const View& x, int axis, int64_t start, int64_t size, int64_t step) {
  return x.With(x.layout.Slice(axis, start, size, step));
}

View Flip(View x, const Dims& axes) {
  for (int64_t axis : axes) {
    const int64_t extent = x.shape()[axis];
    if (extent > 1) x = Narrow(x, static_cast<int>(axis), extent - 1, extent, -1);
  }
  return x;
}

View SplitAxis(const View& x, int axis, const Dims& extents) {
  const std::optional<Dims> parts = ResolveShape(extents, x.shape()[axis]);
  if (!parts) {
    FailInvalid("dim {} of {} cannot be split into {}", axis, DimsToString(x.shape()),
                DimsToString(extents));
  }
  Dims strides = RowMajorStrides(*parts);
  for (int64_t& stride : strides) stride *= x.layout.strides[axis];
  const auto spliced = [&](const Dims& all, const Dims& middle) {
    return Join(Join(Part(all, 0, axis), middle), Part(all, axis + 1, x.rank()));
  };
  return x.With({spliced(x.shape(), *parts), spliced(x.layout.strides, strides), x.layout.offset});
}

View Diagonal(const View& x, int64_t offset, int first, int second) {
  if (first == second) FailInvalid("a diagonal needs two different dims, but both are {}", first);
  const int row = x.rank() - 2;
  const View matrix = MoveAxes(x, {first, second}, {row, row + 1});
  const int64_t rows = matrix.shape()[row];
  const int64_t columns = matrix.shape()[row + 1];
  offset = std::clamp(offset, -rows, columns);
  const int64_t top = std::max<int64_t>(-offset, 0);
  const int64_t left = std::max<int64_t>(offset, 0);
  const int64_t length = std::min(rows - top, columns - left);
  Layout layout = matrix.layout.Slice(row, top, length).Slice(row + 1, left, length);
  layout.strides[row] += layout.strides[row + 1];
  layout.strides.pop_back();
  layout.shape.pop_back();
  return x.With(layout);
}

View AlongAxis(View vector, int axis, int rank) {
  for (int after = axis + 1; after < rank; ++after) vector = Unsqueeze(vector, vector.rank());
  return vector;
}

View Merge(Builder& b, const View& x, int first, int end) {
  const Dims head = Join(Part(x.shape(), 0, first), {CountAlong(x, AxisRange(first, end))});
  return b.Reshape(x, Join(head, Part(x.shape(), end, x.rank())));
}

View Flatten(Builder& b, const View& x) { return b.Reshape(x, {x.count()}); }

}  // namespace runir::prim
