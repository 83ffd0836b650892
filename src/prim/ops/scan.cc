#include "src/prim/ops/scan.h"

#include <algorithm>

#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"

namespace runir::prim {
namespace {

using Indices = std::vector<Scalar>;

Values LoopFrom(Builder& b, const Dims& extents, Indices& indices, size_t axis, Values carried,
                absl::FunctionRef<Values(Scalars, Values)> body) {
  if (axis == extents.size()) return body(indices, std::move(carried));
  return b.For(Scalar::Index(extents[axis]), std::move(carried), [&](Scalar index, Values values) {
    indices[axis] = std::move(index);
    return LoopFrom(b, extents, indices, axis + 1, std::move(values), body);
  });
}

Indices WithIndex(Scalars indices, int axis, Scalar index) {
  Indices result(indices.begin(), indices.end());
  result[axis] = std::move(index);
  return result;
}

// Fills a new tensor one line along `axis` at a time. `line` gets the indices of a line's first
// element, and the tensor so far as its one carried value.
View FillLines(Builder& b, ElementType type, const Dims& shape, int axis,
               absl::FunctionRef<Values(Scalars start, Values carried)> line) {
  Dims starts = shape;
  starts[axis] = std::min<int64_t>(shape[axis], 1);
  Values carried;
  carried.emplace_back(b.Contiguous(Zeros(b, type, shape)));
  return std::get<View>(std::move(ForEachPoint(b, starts, std::move(carried), line)[0]));
}

void InsertInto(Builder& b, Value& into, Scalars indices, const Scalar& element) {
  into = b.Insert(std::get<View>(std::move(into)), indices, element);
}

// One pass of a merge sort. `order` holds positions along `axis`, in sorted runs of `run`.
View MergeRuns(Builder& b, std::span<const View> views, const View& order, int axis, int64_t run,
               absl::FunctionRef<Scalar(Scalars, Scalars)> before) {
  const int64_t length = order.shape()[axis];
  return FillLines(b, kIndex, order.shape(), axis, [&](Scalars start, Values carried) {
    const auto position_at = [&](const Scalar& cursor) {
      return b.Extract(order, WithIndex(start, axis, Min(cursor, length - 1)));
    };
    const auto elements_at = [&](const Scalar& position) {
      const Indices indices = WithIndex(start, axis, position);
      std::vector<Scalar> elements;
      for (const View& view : views) elements.push_back(b.Extract(view, indices));
      return elements;
    };
    carried.emplace_back(Scalar::Index(0));  // How many this pair's left run has given.
    carried = b.For(Scalar::Index(length), std::move(carried), [&](Scalar to, Values values) {
      const Scalar done = FloorMod(to, 2 * run);
      const Scalar first = to - done;
      const Scalar from_left = Select(Eq(done, 0), Scalar::Index(0), std::get<Scalar>(values[1]));
      const Scalar from_right = done - from_left;
      const Scalar right_cursor = first + run + from_right;
      const Scalar left = position_at(first + from_left);
      const Scalar right = position_at(right_cursor);
      const Scalar right_wins = before(elements_at(right), elements_at(left));
      const Scalar take_right =
          Eq(from_left, run) | (Lt(from_right, run) & Lt(right_cursor, length) & right_wins);
      InsertInto(b, values[0], WithIndex(start, axis, to), Select(take_right, right, left));
      values[1] = Select(take_right, from_left, from_left + 1);
      return values;
    });
    carried.pop_back();
    return carried;
  });
}

}  // namespace

Values ForEachPoint(Builder& b, const Dims& extents, Values carried,
                    absl::FunctionRef<Values(Scalars indices, Values carried)> body) {
  if (ElementCount(extents) == 0) return carried;
  Indices indices(extents.size());
  return LoopFrom(b, extents, indices, 0, std::move(carried), body);
}

View Scan(Builder& b, const View& view, int axis,
          absl::FunctionRef<Scalar(const Scalar& so_far, const Scalar& element)> step) {
  CheckAxis(view.shape(), axis);
  const Scalar steps = Scalar::Index(view.shape()[axis] - 1);
  return FillLines(b, view.type, view.shape(), axis, [&](Scalars start, Values carried) {
    const Scalar first = b.Extract(view, start);
    InsertInto(b, carried[0], start, first);
    carried.emplace_back(first);
    carried = b.For(steps, std::move(carried), [&](Scalar counter, Values values) {
      const Indices indices = WithIndex(start, axis, counter + 1);
      const Scalar next = step(std::get<Scalar>(values[1]), b.Extract(view, indices));
      InsertInto(b, values[0], indices, next);
      values[1] = next.WithType(view.type);
      return values;
    });
    carried.pop_back();
    return carried;
  });
}

View CumulativeSum(Builder& b, const View& x, int axis) {
  const View wide = To(b, x, x.type.is_float() ? kF64 : kSignedI64);
  return Scan(b, wide, axis, Accumulate);
}

std::vector<View> Sort(Builder& b, std::span<const View> views, int axis,
                       absl::FunctionRef<Scalar(Scalars first, Scalars second)> before) {
  if (views.empty()) return {};
  const Dims& shape = views[0].shape();
  CheckAxis(shape, axis);
  for (const View& view : views) {
    if (view.shape() != shape) {
      FailInvalid("the shapes {} and {} cannot be sorted together", DimsToString(shape),
                  DimsToString(view.shape()));
    }
  }

  View order = Generate(b, shape, kIndex, [&](Scalars indices) { return indices[axis]; });
  for (int64_t run = 1; run < shape[axis]; run *= 2) {
    order = MergeRuns(b, views, order, axis, run, before);
  }
  std::vector<View> sorted;
  for (const View& view : views) {
    sorted.push_back(Generate(b, shape, view.type, [&](Scalars indices) {
      return b.Extract(view, WithIndex(indices, axis, b.Extract(order, indices)));
    }));
  }
  return sorted;
}

}  // namespace runir::prim
