// Ops that write at indices. Writes happen in row-major order, as in PyTorch on the CPU.
#include "src/prim/ops/scatter.h"
#include "src/dialects/torch/indexing.h"
#include "src/dialects/torch/op_set.h"
#include "src/prim/ops/gather.h"

namespace runir::torch {
namespace {

using prim::Combine;

enum ScatterMode {
  kScatterSum,
  kScatterProduct,
  kScatterMean,
  kScatterMax,
  kScatterMin,
  kScatterReplace,
  kScatterNamed
};

constexpr Combine kCombiners[] = {
    Accumulate,
    [](const Scalar& old, const Scalar& value) { return old * value; },
    Accumulate,
    [](const Scalar& old, const Scalar& value) { return Max(old, value); },
    [](const Scalar& old, const Scalar& value) { return Min(old, value); },
    nullptr,
};

int NamedReduction(const Argument& name) {
  constexpr int kByName[] = {kScatterSum, kScatterProduct, kScatterMean, kScatterMax, kScatterMin,
                             kScatterSum, kScatterProduct, kScatterMax,  kScatterMin};
  return kByName[name.Choice(
      {"sum", "prod", "mean", "amax", "amin", "add", "multiply", "max", "min"})];
}

Scalar Identity(int reduction, ElementType type) {
  if (reduction == kScatterMax) return Lowest(type);
  return reduction == kScatterMin ? Highest(type)
                                  : Scalar::Int(type, reduction == kScatterProduct ? 1 : 0);
}

// `put` combines values into a tensor, at the op's indices.
View Reduce(Builder& b, const View& self, const View& values, int reduction, bool include_self,
            absl::FunctionRef<View(const View& into, const View& values, Combine)> put) {
  View result = self;
  if (!include_self)
    result = put(self, b.Splat(Identity(reduction, self.type), values.shape()), nullptr);
  result = put(result, values, kCombiners[reduction]);
  if (reduction != kScatterMean) return result;
  const View counts = put(Full(b, self.shape(), kLong, include_self ? 1 : 0),
                          Full(b, values.shape(), kLong, 1), Accumulate);
  return Compute(b, {result, counts}, self.type, [](Scalars e) {
    return e[0].type().is_float() ? e[0] / Max(e[1], 1) : FloorDiv(e[0], Max(e[1], 1));
  });
}

bool IncludesSelf(Call& c) { return !c["include_self"] || c["include_self"].Bool(); }

Results Scatter(Call& c, int reduction) {
  if (reduction == kScatterNamed) reduction = NamedReduction(c["reduce"]);
  const View self = c["self"].Tensor();
  const int axis = c["dim"].Axis(self.rank());
  const View index = AtLeast1d(c["index"].IndexTensor());
  if (index.count() == 0) return self;
  if (index.rank() != AtLeast1d(self).rank()) c["index"].Invalid("must have rank {}", self.rank());
  View values = c["src"].Tensor();
  if (values.rank() == 0) values = Broadcast(values, index.shape());
  if (values.rank() != index.rank()) c["src"].Invalid("must have rank {}", index.rank());
  for (int i = 0; i < index.rank(); ++i) values = Narrow(values, i, 0, index.shape()[i]);
  const View result = Reduce(c.b, AtLeast1d(self), values, reduction, IncludesSelf(c),
                             [&](const View& into, const View& source, Combine combine) {
                               return PutElements(c.b, into, axis, index, source, combine);
                             });
  return c.b.Reshape(result, self.shape());
}

Results IndexReduce(Call& c, int reduction) {
  if (reduction == kScatterNamed) reduction = NamedReduction(c["reduce"]);
  const View self = c["self"].Tensor();
  const View target = AtLeast1d(self);
  const int axis = c["dim"].Axis(self.rank());
  View index = Flatten(c.b, c["index"].IndexTensor());
  View values;
  if (c["value"]) {
    const int64_t extent = target.shape()[axis];
    index = MapTo(c.b, {index}, kLong, [&](Scalars e) { return WrapIndex(e[0], extent); });
    values = c.b.Splat(c["value"].Number(self.type), Replaced(target.shape(), axis, index.count()));
  } else {
    const Scalar alpha = c["alpha"].NumberOr(ComputeType(self.type), 1);
    values = Compute(c.b, {AtLeast1d(c["source"].Tensor())}, self.type,
                     [&](Scalars e) { return Scaled(e[0], alpha); });
  }
  const View result = Reduce(c.b, target, values, reduction, IncludesSelf(c),
                             [&](const View& into, const View& source, Combine combine) {
                               return PutAlong(c.b, into, axis, index, source, combine);
                             });
  return c.b.Reshape(result, self.shape());
}

// x[mask] = value needs no list of positions, whose length only the data would tell.
std::optional<View> PutThroughMask(Call& c, const View& self, const View& values, Combine combine) {
  const std::vector<Argument> items = c["indices"].Items();
  if (items.size() != 1 || !items[0] || values.count() != 1) return std::nullopt;
  const View mask = items[0].Tensor();
  if (!mask.type.is_bool()) return std::nullopt;
  CheckShape("a mask's shape", mask.shape(), Part(self.shape(), 0, mask.rank()));
  const Views inputs = {AlongAxis(mask, mask.rank() - 1, self.rank()), self,
                        c.b.Reshape(values, {})};
  return MapTo(c.b, inputs, self.type, [&](Scalars e) {
    return Select(e[0], combine != nullptr ? combine(e[1], e[2]) : e[2], e[1]);
  });
}

Results IndexPut(Call& c) {
  const View self = c["self"].Tensor();
  View values = To(c.b, c["values"].Tensor(), self.type);
  const Combine combine = c["accumulate"].Bool() ? Accumulate : nullptr;
  if (const std::optional<View> result = PutThroughMask(c, self, values, combine)) return *result;
  const AdvancedIndex index(c.b, self, c["indices"]);
  while (values.rank() > std::ssize(index.result_shape) && values.shape()[0] == 1) {
    values = Squeeze(values, {0});
  }
  const int rank = index.indices.empty() ? 0 : index.indices[0].rank();
  values = MoveAxes(Broadcast(values, index.result_shape),
                    AxisRange(index.first, index.first + rank), AxisRange(0, rank));
  return PutSlices(c.b, self, index.axes, index.indices, values, combine);
}

Results PutFlat(Call& c) {
  const View self = c["self"].Tensor();
  const View index = MapTo(c.b, {Flatten(c.b, c["index"].IndexTensor())}, kLong,
                           [&](Scalars e) { return WrapIndex(e[0], self.count()); });
  const View result =
      PutAlong(c.b, Flatten(c.b, self), 0, index, Flatten(c.b, c["source"].Tensor()),
               c["accumulate"].Bool() ? Accumulate : nullptr);
  return c.b.Reshape(result, self.shape());
}

// How often each of 0 to `extent` is among the 1-d `indices`.
View CountEach(Builder& b, const View& indices, int64_t extent) {
  return PutAlong(b, Full(b, {extent}, kLong, 0), 0, indices, Full(b, indices.shape(), kLong, 1),
                  Accumulate);
}

Results BinCount(Call& c) {
  const View self = To(c.b, c["self"].Tensor(1), kLong);
  int64_t length = c["minlength"].Size();
  if (self.count() > 0) {
    const int64_t most = prim::ReadElements(c.b, Greatest(c.b, self, {0}))[0].AsInt();
    length = std::max(length, most + (most < INT64_MAX ? 1 : 0));
  }
  if (!c["weights"]) return CountEach(c.b, self, length);
  const View weights = c["weights"].Tensor();
  const ElementType type = self.count() == 0 ? kLong : weights.type == kF32 ? kF32 : kF64;
  return PutAlong(c.b, Full(c.b, {length}, type, 0), 0, self, weights, Accumulate);
}

// With equal bounds, those of the data are used.
Results Histogram(Call& c) {
  const View self = Flatten(c.b, c["self"].Tensor());
  const View x = To(c.b, self, self.type.is_float() ? ComputeType(self.type) : kF64);
  const int64_t bins = c["bins"].Size(1);
  const bool measures = c["min"].Float() == c["max"].Float() && x.count() > 0;
  const View low = measures ? Least(c.b, x, {0}) : Full(c.b, {}, x.type, c["min"].Float());
  const View high = measures ? Greatest(c.b, x, {0}) : Full(c.b, {}, x.type, c["max"].Float());
  // What lies outside goes to one more bin, which is then dropped.
  const View places = MapTo(c.b, {x, low, high}, kLong, [&](Scalars e) {
    const Scalar margin = Cast(Eq(e[1], e[2]), x.type);
    const Scalar place = (e[0] - e[1] + margin) * bins / (e[2] - e[1] + 2 * margin);
    return Select(Ge(e[0], e[1]) & Le(e[0], e[2]), Min(place, bins - 1), Like(place, bins));
  });
  return To(c.b, Narrow(CountEach(c.b, places, bins + 1), 0, 0, bins), self.type);
}

Results EmbeddingBackward(Call& c) {
  const View grad = c["grad_output"].FloatTensor();
  const View indices = Flatten(c.b, c["indices"].IndexTensor());
  const Dims shape = Join({c["num_weights"].Size()}, Last(grad.shape(), 1));
  const Scalar padding = c["padding_idx"].Number(kLong);
  Views inputs = {Merge(c.b, grad, 0, grad.rank() - 1), Unsqueeze(indices, 1)};
  if (c["scale_grad_by_freq"].Bool()) {
    inputs.push_back(Unsqueeze(Take(c.b, CountEach(c.b, indices, shape[0]), 0, indices), 1));
  }
  const ElementType type = ComputeType(grad.type);
  const View rows = MapTo(c.b, inputs, type, [&](Scalars e) {
    const Scalar value = e.size() > 2 ? Cast(e[0], type) / Cast(e[2], type) : Cast(e[0], type);
    return OrZero(Ne(Cast(e[1], kLong), padding), value);
  });
  return To(c.b, PutAlong(c.b, Full(c.b, shape, type, 0), 0, indices, rows, Accumulate), grad.type);
}

// The further results serve PyTorch's own backward pass, and their shapes vary with its code path.
View AsDeclared(Call& c, int result, const View& value) {
  std::optional<Dims> shape = c.DeclaredShape(result);
  if (!shape || shape == value.shape()) return value;
  for (size_t axis = 0; axis < shape->size(); ++axis) {
    if ((*shape)[axis] < 0) (*shape)[axis] = axis < value.rank() ? value.shape()[axis] : 0;
  }
  return shape == value.shape() ? value : Full(c.b, *shape, kLong, 0);
}

Results EmbeddingBag(Call& c) {
  Builder& b = c.b;
  const View weight = c["weight"].Tensor(2);
  const View indices = To(b, Flatten(b, c["indices"].IndexTensor()), kLong);
  const View offsets = To(b, c["offsets"].Tensor(1), kLong);
  const int reduction = std::array{kScatterSum, kScatterMean, kScatterMax}[c["mode"].Choice(3)];
  const int64_t bags = offsets.count() - (c["include_last_offset"].Bool() ? 1 : 0);
  // Only the public op counts a negative padding index from the end; for the others -1 is none.
  int64_t padding = c["padding_idx"].IntOr(c["padding"].IntOr(-1));
  if (c["padding_idx"] && padding < 0) padding += weight.shape()[0];

  // Padding goes to one more bag, which is then dropped.
  const View starts = SearchSorted(b, offsets, Iota(b, indices.count()), true);
  const View bag = MapTo(b, {starts, indices}, kLong, [&](Scalars e) {
    return Select(Eq(e[1], padding), Like(e[0], bags), e[0] - 1);
  });
  View rows = Widen(b, Take(b, weight, 0, indices));
  if (c["per_sample_weights"]) {
    const View factors = Unsqueeze(Flatten(b, c["per_sample_weights"].Tensor()), 1);
    rows = Compute(b, {rows, factors}, rows.type, [](Scalars e) { return e[0] * e[1]; });
  }
  const Dims shape = {bags + 1, weight.shape()[1]};
  const auto put = [&](const View& into, const View& values, Combine combine) {
    return PutAlong(b, into, 0, bag, values, combine);
  };
  const View output = Reduce(b, Full(b, shape, rows.type, 0), rows, reduction, false, put);

  View winners = Full(b, {bags}, kLong, 0);
  if (reduction == kScatterMax) {
    // Backwards, so that the first of equal maxima is written last.
    const View winner =
        MapTo(b, {rows, Take(b, output, 0, bag), Unsqueeze(indices, 1)}, kLong,
              [](Scalars e) { return Select(Eq(e[0], e[1]), e[2], Like(e[2], -1)); });
    const Combine keep = [](const Scalar& old, const Scalar& next) {
      return Select(Lt(next, 0), old, next);
    };
    winners =
        Narrow(PutAlong(b, Full(b, shape, kLong, 0), 0, Flip(bag, {0}), Flip(winner, {0}), keep), 0,
               0, bags);
  }
  return {To(b, Narrow(output, 0, 0, bags), weight.type),
          AsDeclared(c, 1, MapTo(b, {starts}, kLong, [](Scalars e) { return e[0] - 1; })),
          AsDeclared(c, 2, Narrow(CountEach(b, bag, bags + 1), 0, 0, bags)),
          AsDeclared(c, 3, winners)};
}

// The offsets of the bags must ascend from zero, as a row of zeros does.
IndexUses TableRowsAndBags(const ir::Op& op) {
  IndexUses uses = TableAndRows(op);
  uses.push_back({.index = &op.operand(2), .extent = 1});
  return uses;
}

constexpr OpFacts kScattersAlongDim = {.role = Role::kCompute, .indices = TableDimAndIndices};

constexpr OpRow kScatterOps[] = {
    {"scatter[_].src scatter[_].value",
     "self dim index src",
     {Scatter, kScatterReplace},
     kScattersAlongDim},
    {"scatter_add[_]", "self dim index src", {Scatter, kScatterSum}, kScattersAlongDim},
    {"scatter[_].reduce scatter[_].value_reduce",
     "self dim index src reduce",
     {Scatter, kScatterNamed},
     kScattersAlongDim},
    {"scatter_reduce[_].two",
     "self dim index src reduce include_self",
     {Scatter, kScatterNamed},
     kScattersAlongDim},
    {"index_add[_]", "self dim index source alpha", {IndexReduce, kScatterSum}, kScattersAlongDim},
    {"index_copy[_]", "self dim index source", {IndexReduce, kScatterReplace}, kScattersAlongDim},
    {"index_fill[_].int_Scalar index_fill[_].int_Tensor",
     "self dim index value",
     {IndexReduce, kScatterReplace},
     kScattersAlongDim},
    {"index_reduce[_]",
     "self dim index source reduce include_self",
     {IndexReduce, kScatterNamed},
     kScattersAlongDim},
    {"index_put[_] index_put[_].hacked_twin _unsafe_index_put _unsafe_index_put.hacked_twin",
     "self indices values accumulate",
     IndexPut,
     {.role = Role::kCompute, .indices = TableAndIndexList}},
    {"_index_put_impl[_] _index_put_impl_.hacked_twin torch.valsem.aten.index_put_impl "
     "torch.pseudo.aten.index_put_impl",
     "self indices values accumulate unsafe",
     IndexPut,
     {.role = Role::kCompute, .indices = TableAndIndexList}},
    {"put[_]", "self index source accumulate", PutFlat},
    {"histc", "self bins min max", Histogram},
    {"bincount", "self weights minlength", BinCount},
    {"embedding_dense_backward", "grad_output indices num_weights padding_idx scale_grad_by_freq",
     EmbeddingBackward},
    {"embedding_bag embedding_bag.padding_idx",
     "weight indices offsets scale_grad_by_freq mode sparse per_sample_weights include_last_offset "
     "padding_idx?",
     EmbeddingBag,
     {.role = Role::kCompute, .indices = TableRowsAndBags}},
    {"_embedding_bag _embedding_bag_forward_only",
     "weight indices offsets scale_grad_by_freq mode sparse per_sample_weights include_last_offset "
     "padding?",
     EmbeddingBag,
     {.role = Role::kCompute, .indices = TableRowsAndBags}},
};

}  // namespace

void AddScatterOps(OpSet& ops) { ops.Add(kScatterOps, kComputes); }

}  // namespace runir::torch
