// The ops of ONNX whose data choose elements. A negative index counts from the end.
#include "src/dialects/onnx/onnx.h"
#include "src/prim/ops/scatter.h"
#include "src/prim/ops/sort.h"
#include "src/prim/ops/unique.h"

namespace runir::dialects::onnx {
namespace {

View Wrapped(Builder& b, const View& index, int64_t extent) {
  if (index.type.is_float()) FailInvalid("indices must be integers");
  return MapTo(b, {index}, kIndex, [&](Scalars e) { return WrapIndex(e[0], extent); });
}

// The indices of GatherND or ScatterND, as one tensor for each of the first axes of the data.
Views Coordinates(const TensorCall& c, int batch) {
  const int last = CheckedAxis(c[1].rank() - 1, c[1].rank());
  const Dims shape = Part(c[1].shape(), 0, last);
  const Dims extents =
      Part(c[0].shape(), 0,
           CheckedAxis(batch, last + 1) + CheckedAxis(c[1].shape()[last], c[0].rank() + 1));
  Views coordinates;
  for (int axis = 0; axis < std::ssize(extents); ++axis) {
    coordinates.push_back(
        axis < batch
            ? Broadcast(AlongAxis(prim::Iota(c.b, shape[axis]), axis, last), shape)
            : Wrapped(c.b, c[1].With(c[1].layout.Select(last, axis - batch)), extents[axis]));
  }
  if (coordinates.empty()) FailInvalid("each index needs a coordinate");
  return coordinates;
}

// `put` combines some updates into some data. A mean counts the old value too.
View ScatterBy(const TensorCall& c,
               absl::FunctionRef<View(const View&, const View&, prim::Combine)> put) {
  constexpr prim::Combine kCombines[] = {nullptr, prim::Accumulate, prim::operator*, prim::Max,
                                         prim::Min};
  const int reduction = c.Choice("reduction", "none add mul max min mean");
  if (reduction < std::ssize(kCombines)) return put(c[0], c[2], kCombines[reduction]);
  const ElementType wide = prim::ComputeType(c.type);
  const auto ones = [&](int operand) { return Full(c.b, c[operand].shape(), wide, 1); };
  return MapTo(c.b,
               {put(To(c.b, c[0], wide), To(c.b, c[2], wide), prim::Accumulate),
                put(ones(0), ones(2), prim::Accumulate)},
               c.type,
               [&](Scalars e) { return wide.is_float() ? e[0] / e[1] : FloorDiv(e[0], e[1]); });
}

// Writes each sequence's new tokens into a cache, from its own position on.
TensorResults TensorScatter(TensorCall& c) {
  const int axis = AxisOf(c, -2);
  const int64_t room = c[0].shape()[axis];
  const View& update = c.Ranked(1, c[0].rank());
  CheckSameShape(c.context, Replaced(update.shape(), axis, room), c[0].shape());
  const bool wraps = c.Choice("mode", "linear circular") == 1;
  const View starts =
      c.Has(2) ? AlongAxis(c.Ranked(2, 1), 0, update.rank()) : Zeros(c.b, kIndex, {});
  const View places = MapIndexed(c.b, update.shape(), {starts}, kIndex, [&](Scalars e, Scalars at) {
    const Scalar place = Cast(e[0], kIndex) + at[axis];
    return wraps ? FloorMod(place, room) : place;
  });
  return PutElements(c.b, c[0], axis, places, update, nullptr);
}

View ElementIndex(const TensorCall& c) {
  return Wrapped(c.b, c.Ranked(1, c[0].rank()), c[0].shape()[AxisOf(c, 0)]);
}

TensorResults OneHot(TensorCall& c) {
  const int rank = c[0].rank() + 1;
  const int axis = WrapAxis(c.Int("axis", -1), rank);
  const int64_t depth = c.b.ReadInt(Cast(c.Sole(1), kIndex));
  const View index = Unsqueeze(c[0], axis);
  const Views inputs = {index, Narrow(c.Ranked(2, 1), 0, 0, 1), Narrow(c[2], 0, 1, 1)};
  return MapIndexed(c.b, Replaced(index.shape(), axis, depth), inputs, c.type,
                    [&](Scalars e, Scalars at) {
                      return Select(Eq(WrapIndex(e[0], depth), at[axis]), e[2], e[1]);
                    });
}

TensorResults NonZero(TensorCall& c) {
  Views rows = NonzeroCoordinates(c.b, AtLeast1d(c[0]));
  for (View& row : rows) row = Unsqueeze(row, 0);
  return Concat(c.b, rows, 0);
}

TensorResults Compress(TensorCall& c) {
  const View kept = NonzeroCoordinates(c.b, c.Ranked(1, 1))[0];
  return c.op.Find("axis") ? Take(c.b, c[0], AxisOf(c, 0), kept)
                           : Take(c.b, Flatten(c.b, c[0]), 0, kept);
}

TensorResults ReverseSequence(TensorCall& c) {
  const View& x = c[0];
  const Dims axes = CheckedAxes({c.Int("time_axis", 0), c.Int("batch_axis", 1)}, x.rank());
  const View index =
      MapIndexed(c.b, x.shape(), {AlongAxis(c.Ranked(1, 1), axes[1], x.rank())}, kIndex,
                 [&](Scalars e, Scalars at) {
                   const Scalar length = Cast(e[0], kIndex);
                   return Select(Lt(at[axes[0]], length), length - 1 - at[axes[0]], at[axes[0]]);
                 });
  return GatherElements(c.b, x, axes[0], index);
}

TensorResults TopK(TensorCall& c) {
  const int axis = AxisOf(c, -1);
  const int64_t k = c.Has(1) ? c.b.ReadInt(c.Sole(1)) : c.Int("k");
  if (k < 0 || k > c[0].shape()[axis])
    Fault("cannot take {} of {} elements", k, c[0].shape()[axis]);
  const View order = OrderByKey(c.b, SortKeys(c.b, c[0], c.Int("largest", 1) != 0), axis, k);
  return Views{Reorder(c.b, c[0], axis, order), order};
}

TensorResults Unique(TensorCall& c) {
  Builder& b = c.b;
  const View x = c.op.Find("axis") ? c[0] : Flatten(b, c[0]);
  const int axis = c.op.Find("axis") ? AxisOf(c, 0) : 0;
  auto [firsts, counts, groups] = prim::GroupSlices(b, x, axis, {.equates_nans = true});
  if (c.Int("sorted", 1) == 0) {  // They are then in the order of their earliest members.
    const View order = OrderByKey(b, SortKeys(b, firsts, false), 0, firsts.count());
    const View own = Take(b, firsts, 0, groups);
    firsts = Reorder(b, firsts, 0, order);
    counts = Reorder(b, counts, 0, order);
    groups = SearchSorted(b, firsts, own, false);
  }
  return Views{Take(b, x, axis, firsts), firsts, groups, counts};
}

IndexUses IndicesAlongAxis(const ir::Op& op) {
  return {{&op.operand(1), &op.operand(0), op.Find("axis") ? op.Find("axis").AsInt() : 0}};
}

constexpr TensorOpRow kIndexingOps[] = {
    {"Gather",
     2,
     "axis",
     [](TensorCall& c) -> TensorResults {
       const int axis = AxisOf(c, 0);
       return Take(c.b, c[0], axis, Wrapped(c.b, c[1], c[0].shape()[axis]));
     },
     {.role = Role::kPick, .indices = IndicesAlongAxis}},
    {"GatherElements",
     2,
     "axis",
     [](TensorCall& c) -> TensorResults {
       return GatherElements(c.b, c[0], AxisOf(c, 0), ElementIndex(c));
     },
     {.role = Role::kPick, .indices = IndicesAlongAxis}},
    {"GatherND",
     2,
     "batch_dims",
     [](TensorCall& c) -> TensorResults {
       const Views coordinates = Coordinates(c, c.Int("batch_dims", 0));
       return TakeSlices(c.b, c[0], Iota(std::ssize(coordinates)), coordinates, 0);
     },
     {.role = Role::kPick, .indices = IndicesOfAnyAxis<0, 1>}},
    {"Scatter ScatterElements",
     3,
     "axis reduction",
     [](TensorCall& c) -> TensorResults {
       CheckSameShape(c.context, c[1].shape(), c[2].shape());
       return ScatterBy(c, [&](const View& into, const View& values, prim::Combine combine) {
         return PutElements(c.b, into, AxisOf(c, 0), ElementIndex(c), values, combine);
       });
     },
     {.role = Role::kCompute, .indices = IndicesAlongAxis}},
    {"ScatterND",
     3,
     "reduction",
     [](TensorCall& c) -> TensorResults {
       const Views coordinates = Coordinates(c, 0);
       return ScatterBy(c, [&](const View& into, const View& values, prim::Combine combine) {
         return PutSlices(c.b, into, Iota(std::ssize(coordinates)), coordinates, values, combine);
       });
     },
     {.role = Role::kCompute, .indices = IndicesOfAnyAxis<0, 1>}},
    {"TensorScatter", 3, "axis mode", TensorScatter, {.role = Role::kJoin, .shapes = {2}}},
    {"OneHot", 3, "axis", OneHot, {.role = Role::kCompute, .shapes = {1}}},
    {"NonZero", 1, "", NonZero, kCompares},
    {"Compress", 2, "axis", Compress, kPicks},
    {"ReverseSequence",
     2,
     "batch_axis time_axis",
     ReverseSequence,
     {.role = Role::kPick, .indices = IndicesOfAnyAxis<0, 1>}},
    {"TopK", 2, "axis k largest sorted", TopK, {.role = Role::kCompute, .shapes = {1}}},
    {"Unique", 1, "axis sorted", Unique},
};

}  // namespace

void AddIndexingOps(OpTable& table) { AddOps(table, kIndexingOps); }

}  // namespace runir::dialects::onnx
