// Ops that read at indices, and ops that find indices.
#include <algorithm>

#include "src/analysis/constants.h"
#include "src/dialects/torch/indexing.h"
#include "src/dialects/torch/op_set.h"
#include "src/dialects/torch/pointwise.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/scan.h"

namespace runir::torch {
namespace {

Results Gather(Call& c) {
  const View self = AtLeast1d(c["self"].Tensor());
  const View index = c["index"].IndexTensor();
  if (index.count() == 0) return Full(c.b, index.shape(), self.type, 0);
  if (AtLeast1d(index).rank() != self.rank()) c["index"].Invalid("must have rank {}", self.rank());
  const View result = GatherElements(c.b, self, c["dim"].Axis(self.rank()), AtLeast1d(index));
  return c.b.Reshape(result, index.shape());
}

Results TakeAlongDim(Call& c) {
  const View self = c["self"].Tensor();
  if (!c["dim"]) return Take(c.b, Flatten(c.b, self), 0, Flatten(c.b, c["indices"].IndexTensor()));
  const View index = AtLeast1d(c["indices"].Tensor(self.rank()));
  const View source = AtLeast1d(self);
  const int axis = c["dim"].Axis(self.rank());
  const int64_t extent = source.shape()[axis];
  const Dims shape = prim::BroadcastShapes(Replaced(source.shape(), axis, 1), index.shape());
  const View wrapped =
      MapTo(c.b, {index}, kLong, [&](Scalars e) { return WrapIndex(e[0], extent); });
  return GatherElements(c.b, Broadcast(source, Replaced(shape, axis, extent)), axis,
                        Broadcast(wrapped, shape));
}

Results TakeFlat(Call& c) {
  const View self = Flatten(c.b, c["self"].Tensor());
  return Take(c.b, self, 0, MapTo(c.b, {c["index"].IndexTensor()}, kLong, [&](Scalars e) {
                return WrapIndex(e[0], self.count());
              }));
}

Results IndexSelect(Call& c) {
  const View self = c["self"].Tensor();
  const View index = c["index"].IndexTensor();
  if (index.rank() > 1) c["index"].Invalid("must be 0-d or 1-d");
  const View taken = Take(c.b, AtLeast1d(self), c["dim"].Axis(self.rank()), AtLeast1d(index));
  return self.rank() == 0 ? c.b.Reshape(taken, {}) : taken;
}

Results Index(Call& c) {
  const View self = c["self"].Tensor();
  const AdvancedIndex index(c.b, self, c["indices"]);
  return index.axes.empty() ? self : TakeSlices(c.b, self, index.axes, index.indices, index.first);
}

Results MaskedSelect(Call& c) {
  const View self = c["self"].Tensor();
  const View mask = To(c.b, c["mask"].Tensor(), kBool);
  const Dims shape = prim::BroadcastShapes(self.shape(), mask.shape());
  return Take(c.b, Flatten(c.b, Broadcast(self, shape)), 0,
              RepeatIndices(c.b, Flatten(c.b, Broadcast(mask, shape))));
}

Results MaskedScatter(Call& c) {
  const View self = c["self"].Tensor();
  const Dims shape = prim::BroadcastShapes(self.shape(), c["mask"].Tensor().shape());
  const View mask = Broadcast(To(c.b, c["mask"].Tensor(), kBool), shape);
  const View source = To(c.b, Flatten(c.b, c["source"].Tensor()), self.type);
  const View table = source.count() > 0 ? source : Full(c.b, {1}, self.type, 0);
  const View counts = c.b.Reshape(CumulativeSum(c.b, Flatten(c.b, mask), 0), shape);
  return MapTo(c.b, {mask, counts, self}, self.type, [&](Scalars e) {
    c.b.Assert(Le(e[1], source.count()), "the mask needs {} elements, and the source has fewer",
               e[1]);
    const Scalar at[] = {Cast(Max(e[1] - 1, 0), kIndex)};
    return Select(e[0], c.b.Extract(table, at), e[2]);
  });
}

Results Nonzero(Call& c) {
  const View self = c["self"].Tensor();
  Views columns = NonzeroCoordinates(c.b, AtLeast1d(self));
  for (View& column : columns) column = Unsqueeze(column, 1);
  return Narrow(prim::Concat(c.b, columns, 1), 1, 0, self.rank());
}

// The first `size` rows of Nonzero, with no shape that the data decide.
Results NonzeroStatic(Call& c) {
  const View self = c["self"].Tensor();
  const Dims shape = {c["size"].Size(), self.rank()};
  const Scalar fill = c["fill_value"].Number(kLong);
  if (self.count() == 0 || self.rank() == 0) return c.b.Splat(fill, shape);
  const View counts = CumulativeSum(c.b, Flatten(c.b, To(c.b, self, kBool)), 0);
  const View positions = Unsqueeze(SearchSorted(c.b, counts, Iota(c.b, shape[0]), true), 1);
  Views columns;
  for (int axis = 0; axis < self.rank(); ++axis) {
    const int64_t stride = RowMajorStrides(self.shape())[axis];
    columns.push_back(MapTo(c.b, {positions}, kLong, [&](Scalars e) {
      return Select(Lt(e[0], self.count()), e[0] / stride % self.shape()[axis], fill);
    }));
  }
  return prim::Concat(c.b, columns, 1);
}

std::optional<int64_t> OutputSize(Call& c) {
  return c["output_size"] ? std::optional(c["output_size"].Size()) : std::nullopt;
}

Results RepeatInterleave(Call& c) {
  const View self = c["dim"] ? AtLeast1d(c["self"].Tensor()) : Flatten(c.b, c["self"].Tensor());
  const int axis = c["dim"] ? c["dim"].Axis(self.rank()) : 0;
  if (c["repeats"].value().is_scalar()) {
    const View copies = self.With(self.layout.InsertAxis(axis + 1, c["repeats"].Size()));
    return Merge(c.b, copies, axis, axis + 2);
  }
  const View counts = Broadcast(c["repeats"].IndexTensor(), {self.shape()[axis]});
  return Take(c.b, self, axis, RepeatIndices(c.b, counts, OutputSize(c)));
}

Results OneHot(Call& c) {
  const View self = To(c.b, c["self"].IndexTensor(), kLong);
  int64_t classes = c["num_classes"].Size(-1);
  if (classes == -1) {
    if (self.count() == 0) c["num_classes"].Invalid("must be given for an empty tensor");
    classes = prim::ReadElements(c.b, Greatest(c.b, self, AxisRange(0, self.rank())))[0].AsInt();
    classes += classes < INT64_MAX ? 1 : 0;
  }
  return MapIndexed(
      c.b, Join(self.shape(), {classes}), {Unsqueeze(self, self.rank())}, kLong,
      [&](Scalars e, Scalars at) { return Eq(c.b.CheckIndex(e[0], classes), at.back()); });
}

Results Search(Call& c) {
  const ElementType type = ComputeType(CommonType({c["self"], c["sorted_sequence"]}));
  const View values = To(c.b, c["self"].Tensor(), type);
  View sorted = To(c.b, c["sorted_sequence"].Tensor(1, kAnyRank), type);
  const int last = sorted.rank() - 1;
  if (last > 0) {
    CheckShape("the leading shape of the values", Part(values.shape(), 0, values.rank() - 1),
               Part(sorted.shape(), 0, last));
  }
  if (c["sorter"]) sorted = GatherElements(c.b, sorted, last, c["sorter"].Tensor(last + 1));
  const bool right = c["side"] ? c["side"].Choice({"left", "right"}) == 1 : c["right"].Bool();
  return To(c.b, SearchSorted(c.b, sorted, values, right), c["out_int32"].Bool() ? kInt : kLong);
}

Results IsIn(Call& c) {
  const ElementType type = CommonType({c["elements"], c["test_elements"]});
  const View elements = c["elements"].Tensor();
  const View matches =
      MapTo(c.b, {Unsqueeze(elements, elements.rank()), Flatten(c.b, c["test_elements"].Tensor())},
            kBool, [&](Scalars e) { return Eq(Cast(e[0], type), Cast(e[1], type)); });
  const Scalar invert = c["invert"].Number(kBool);
  const Dims last = {elements.rank()};
  return MapTo(c.b, {Squeeze(Greatest(c.b, matches, last), last)}, kBool,
               [&](Scalars e) { return e[0] ^ invert; });
}

IndexUses TableIndicesAndDim(const ir::Op& op) {
  return {{&op.operand(1), &op.operand(0), analysis::ConstantInt(op.operand(2))}};
}

IndexUses ClassesAndCount(const ir::Op& op) {
  return {{.index = &op.operand(0), .extent = analysis::ConstantInt(op.operand(1)).value_or(1)}};
}

constexpr OpRow kGatherOps[] = {
    {"embedding",
     "weight indices padding_idx scale_grad_by_freq sparse",
     [](Call& c) {
       return Take(c.b, c["weight"].Tensor(1, kAnyRank), 0, c["indices"].IndexTensor());
     },
     {.role = Role::kPick, .indices = TableAndRows},
     Strides::kRowMajor},
    {"index_select",
     "self dim index",
     IndexSelect,
     {.role = Role::kPick, .indices = TableDimAndIndices},
     Strides::kRowMajor},
    {"gather",
     "self dim index sparse_grad",
     Gather,
     {.role = Role::kPick, .indices = TableDimAndIndices},
     Strides::kRowMajor},
    {"take_along_dim",
     "self indices dim",
     TakeAlongDim,
     {.role = Role::kPick, .indices = TableIndicesAndDim}},
    {"take", "self index", TakeFlat, {.role = Role::kPick, .indices = TableAndRows}},
    {"index.Tensor index.Tensor_hacked_twin _unsafe_index.Tensor",
     "self indices",
     Index,
     {.role = Role::kPick, .indices = TableAndIndexList}},
    {"masked_select", "self mask", MaskedSelect, kPicks},
    {"masked_scatter[_]", "self mask source", MaskedScatter},
    {"nonzero argwhere", "self", Nonzero, Strides::kUnknown},
    {"nonzero_static", "self size fill_value", NonzeroStatic, Strides::kUnknown},
    {"nonzero_numpy where", "self",
     [](Call& c) { return ListOf(NonzeroCoordinates(c.b, AtLeast1d(c["self"].Tensor()))); },
     Strides::kUnknown},
    {"repeat_interleave.self_int repeat_interleave.self_Tensor", "self repeats dim output_size",
     RepeatInterleave, kPicks},
    {"repeat_interleave.Tensor", "repeats output_size",
     [](Call& c) { return RepeatIndices(c.b, c["repeats"].Tensor(1), OutputSize(c)); }},
    {"one_hot", "self num_classes", OneHot, {.role = Role::kCompute, .indices = ClassesAndCount}},
    {"bucketize.Tensor bucketize.Scalar", "self sorted_sequence out_int32 right", Search},
    {"searchsorted.Tensor searchsorted.Scalar", "sorted_sequence self out_int32 right side sorter",
     Search},
    {"isin.Tensor_Tensor isin.Tensor_Scalar isin.Scalar_Tensor",
     "elements test_elements assume_unique invert", IsIn},
};

}  // namespace

void AddGatherOps(OpSet& ops) { ops.Add(kGatherOps, kComputes); }

}  // namespace runir::torch
