#include "src/prim/ops/sort.h"

#include <algorithm>

#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/scan.h"
#include "src/prim/ops/views.h"

namespace runir::prim {
namespace {

std::vector<Scalar> WithIndex(Scalars indices, int axis, Scalar index) {
  std::vector<Scalar> result(indices.begin(), indices.end());
  result[axis] = std::move(index);
  return result;
}

ElementType SortKeyType(ElementType type) {
  return ElementType::Unsigned(type.bits > 32 ? 64 : 32);
}

// One pass of a merge sort. `order` holds positions along `axis`, in sorted runs of `run`.
View MergeRuns(Builder& b, std::span<const View> views, const View& order, int axis, int64_t run,
               absl::FunctionRef<Scalar(Scalars, Scalars)> before) {
  const int64_t length = order.shape()[axis];
  const auto merge_line = [&](Scalars start, Values carried) {
    const auto position_at = [&](const Scalar& cursor) {
      return b.Extract(order, WithIndex(start, axis, Min(cursor, length - 1)));
    };
    const auto elements_at = [&](const Scalar& position) {
      const std::vector<Scalar> indices = WithIndex(start, axis, position);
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
      values[0] = b.Insert(std::get<View>(std::move(values[0])), WithIndex(start, axis, to),
                           Select(take_right, right, left));
      values[1] = Select(take_right, from_left, from_left + 1);
      return values;
    });
    carried.pop_back();
    return carried;
  };
  Values merged;
  merged.emplace_back(b.Contiguous(Zeros(b, kIndex, order.shape())));
  merged = ForEachPoint(b, Replaced(order.shape(), axis, 1), std::move(merged), merge_line);
  return std::get<View>(std::move(merged[0]));
}

}  // namespace

Scalar SortKey(const Scalar& x) {
  const ElementType type = SortKeyType(x.type());
  const Scalar top_bit = Scalar::FromBits(type, uint64_t{1} << (type.bits - 1));
  if (x.type().is_integer())
    return x.type().is_unsigned() ? Cast(x, type) : Cast(x, type) ^ top_bit;
  // Adding zero makes -0 equal to +0.
  const Scalar bits = Convert(ScalarOp::kBitcast, Cast(x, ComputeType(x.type())) + 0, type);
  const Scalar if_negative = Apply(ScalarOp::kShrS, bits, Like(bits, type.bits - 1));
  return Select(IsNan(x), Highest(type), bits ^ (if_negative | top_bit));
}

View SortKeys(Builder& b, const View& x, bool descending) {
  return MapTo(b, {x}, SortKeyType(x.type),
               [&](Scalars e) { return descending ? Not(SortKey(e[0])) : SortKey(e[0]); });
}

View OrderByKey(Builder& b, const View& keys, int axis, int64_t count) {
  CheckAxis(keys.shape(), axis);
  const int64_t length = keys.shape()[axis];
  if (keys.count() == 0 || count == 0 || length == 1) {
    return Zeros(b, keys.type, Replaced(keys.shape(), axis, count));
  }
  const int last = keys.rank() - 1;
  const View lines = MoveAxes(keys, {axis}, {last});
  const View rows = b.Reshape(lines, {keys.count() / length, length});
  const View order = b.Order(length > UINT32_MAX ? To(b, rows, kI64) : rows, count);
  return MoveAxes(b.Reshape(order, Replaced(lines.shape(), last, count)), {last}, {axis});
}

View OrderByComparison(Builder& b, std::span<const View> views, int axis,
                       absl::FunctionRef<Scalar(Scalars first, Scalars second)> before) {
  const Dims& shape = views[0].shape();
  CheckAxis(shape, axis);
  View order = Generate(b, shape, kIndex, [&](Scalars indices) { return indices[axis]; });
  for (int64_t run = 1; run < shape[axis]; run *= 2) {
    order = MergeRuns(b, views, order, axis, run, before);
  }
  return order;
}

View Reorder(Builder& b, const View& x, int axis, const View& order) {
  return MapIndexed(b, order.shape(), {order}, x.type, [&](Scalars e, Scalars at) {
    // The bound changes no position. It spares the check, so an unused result is dead code.
    const Scalar position = Apply(ScalarOp::kMinU, e[0], Like(e[0], x.shape()[axis] - 1));
    return b.Extract(x, WithIndex(at, axis, Cast(position, kIndex)));
  });
}

}  // namespace runir::prim
