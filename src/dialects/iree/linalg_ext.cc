// The scans, sorts, scatters and gathers of iree_linalg_ext, and of torch-mlir's copy, tm_tensor.
#include <algorithm>
#include <numbers>

#include "src/dialects/dialects.h"
#include "src/dialects/slices.h"
#include "src/prim/ops/sort.h"

namespace runir::dialects {
namespace {

Scalar RunOnPair(OpContext& c, const Scalar& first, const Scalar& second) {
  return SoleScalar(c.RunRegion(0, {first, second}));
}

View WithUnitAxis(const View& view, int axis) { return view.With(view.layout.InsertAxis(axis)); }

// The outputs are the scan and its last element. An exclusive scan starts from the latter's init.
Handler PrepareScan(const ir::Op& op) {
  return [dimension = op.attribute("dimension").AsInt(),
          inclusive = op.attribute("inclusive").AsBool()](OpContext& c) {
    Builder& b = c.builder();
    View input = TensorOperand(c, 0);
    const View start = TensorOperand(c, 2);
    const int axis = CheckedAxis(dimension, input.rank());
    const int64_t length = input.shape()[axis];
    if (length == 0) return DeliverOutputs(c, 1, {input, start});
    if (!inclusive) {
      const View earlier = input.With(input.layout.Slice(axis, 0, length - 1));
      input = prim::Concat(b, std::array{WithUnitAxis(start, axis), earlier}, axis);
    }
    const View scan = prim::Scan(b, input, axis, [&](const Scalar& so_far, const Scalar& element) {
      return RunOnPair(c, so_far, element);
    });
    DeliverOutputs(c, 1, {scan, scan.With(scan.layout.Select(axis, length - 1))});
  };
}

// A comparator that only compares one pair of its arguments, so that a key can stand for it.
struct PlainComparator {
  static std::optional<PlainComparator> Of(const ir::Op& op) {
    const ir::Block& body = op.body();
    if (body.ops.size() != 2 || body.terminator().operands.size() != 1) return std::nullopt;
    const ir::Op& compare = *body.ops[0];
    if ((compare.name != "arith.cmpf" && compare.name != "arith.cmpi") ||
        body.terminator().operands[0]->op != &compare || compare.operands.size() != 2) {
      return std::nullopt;
    }
    const ir::Value& left = compare.operand(0);
    const ir::Value& right = compare.operand(1);
    const std::string_view predicate = PredicateOf(compare);
    const bool is_less = predicate.ends_with("lt") || predicate.ends_with("le");
    const bool is_greater = predicate.ends_with("gt") || predicate.ends_with("ge");
    if (left.block != &body || right.block != &body || (left.index ^ 1) != right.index ||
        !(is_less || is_greater) || left.type.ScalarOrThrow().is_bool()) {
      return std::nullopt;
    }
    return PlainComparator{.operand = left.index / 2,
                           .descends = is_greater == (left.index < right.index),
                           .is_strict = predicate.ends_with('t'),
                           .is_unsigned = predicate.starts_with('u')};
  }

  // The elements, with the sign that the comparison gives them.
  View Compared(View x) const {
    if (x.type.is_float()) return x;
    x.type = is_unsigned ? ElementType::Unsigned(x.type.bits) : ElementType::Signed(x.type.bits);
    return x;
  }

  int operand;
  bool descends;
  bool is_strict;
  bool is_unsigned;
};

std::vector<View> ReorderAll(Builder& b, std::vector<View> views, int axis, const View& order) {
  for (View& view : views) view = prim::Reorder(b, view, axis, order);
  return views;
}

void CheckSortedTogether(std::span<const View> views) {
  for (const View& view : views) {
    if (view.shape() == views[0].shape()) continue;
    FailInvalid("the shapes {} and {} cannot be sorted together", DimsToString(views[0].shape()),
                DimsToString(view.shape()));
  }
}

// The region says whether two elements are in order, and may or may not hold for equal ones.
// Without inputs, the outputs are sorted.
Handler PrepareSort(const ir::Op& op) {
  const ir::Attribute dimension = op.Find("dimension");
  const int outs = InputCount(op);
  const int count = static_cast<int>(op.segment(1).size());
  if (outs != 0 && outs != count)
    FailInvalid("'{}' needs an input for each output, or none", op.name);
  return [axis = dimension ? dimension.AsInt() : 0, outs, count,
          plain = PlainComparator::Of(op)](OpContext& c) {
    Builder& b = c.builder();
    std::vector<View> views;
    for (int i = 0; i < count; ++i) views.push_back(TensorOperand(c, i));
    CheckSortedTogether(views);
    const int along = CheckedAxis(axis, views.at(0).rank());
    if (plain && c.op().body().arguments.size() == 2 * count) {
      const View keys = SortKeys(b, plain->Compared(views[plain->operand]), plain->descends);
      const View order = OrderByKey(b, keys, along, keys.shape()[along]);
      return DeliverOutputs(c, outs, ReorderAll(b, views, along, order));
    }
    const auto in_order = [&](Scalars first, Scalars second) {
      Values pairs;
      for (size_t i = 0; i < first.size(); ++i) pairs.insert(pairs.end(), {first[i], second[i]});
      return SoleScalar(c.RunRegion(0, std::move(pairs)));
    };
    const View order = OrderByComparison(b, views, along, [&](Scalars first, Scalars second) {
      const Scalar forward = in_order(first, second);
      return forward & Not(in_order(second, first));
    });
    DeliverOutputs(c, outs, ReorderAll(b, views, along, order));
  };
}

// The second input, or else each element's position along `axis`, from `base`.
View IndicesOf(OpContext& c, const Dims& shape, int axis, const Scalar& base) {
  const int input_count = InputCount(c.op());
  if (input_count > 1) return TensorOperand(c, 1);
  Builder& b = c.builder();
  const ElementType type = c.operand(input_count + 1).element_type();
  return prim::Generate(b, shape, type,
                        [&](Scalars point) { return CastNumber(b, point[axis] + base, type); });
}

// Keys for a top-k over values of up to 32 bits, and perhaps indices. A NaN never wins.
View TopKeys(Builder& b, const PlainComparator& plain, std::vector<View> all) {
  all[0] = plain.Compared(all[0]);
  return prim::MapTo(b, all, ElementType::Unsigned(32 * all.size()), [&](Scalars e) {
    Scalar key = plain.descends ? Not(SortKey(e[0])) : SortKey(e[0]);
    if (e[0].type().is_float()) key = Select(IsNan(e[0]), prim::Highest(key.type()), key);
    if (e.size() == 1) return key;
    constexpr ElementType kWide = ElementType::Unsigned(64);
    return Cast(key, kWide) << 32 | Cast(SortKey(e[1]), kWide);
  });
}

// The outputs' initial elements compete too. Of equal values, the lower index wins.
Handler PrepareTopK(const ir::Op& op) {
  return [dimension = op.attribute("dimension").AsInt(), outs = InputCount(op),
          plain = PlainComparator::Of(op)](OpContext& c) {
    Builder& b = c.builder();
    const View values = TensorOperand(c, 0);
    const int axis = CheckedAxis(dimension, values.rank());
    const View best_values = TensorOperand(c, outs);
    std::vector<View> all = {prim::Concat(b, std::array{best_values, values}, axis)};
    if (c.operand_count() > outs + 1) {
      const View indices = IndicesOf(c, values.shape(), axis, Scalar());
      all.push_back(prim::Concat(b, std::array{TensorOperand(c, outs + 1), indices}, axis));
    }
    CheckSortedTogether(all);
    const int64_t k = best_values.shape()[axis];
    if (plain && plain->is_strict && c.op().body().arguments.size() == 2 &&
        std::ranges::all_of(all, [](const View& view) { return view.type.bits <= 32; })) {
      const View order = OrderByKey(b, TopKeys(b, *plain, all), axis, k);
      return DeliverOutputs(c, outs, ReorderAll(b, all, axis, order));
    }
    const View order = OrderByComparison(b, all, axis, [&](Scalars first, Scalars second) {
      const Scalar wins = RunOnPair(c, first[0], second[0]);
      const Scalar loses = RunOnPair(c, second[0], first[0]);
      if (first.size() == 1) return wins & Not(loses);
      return wins | (Not(loses) & Lt(first[1], second[1]));
    });
    DeliverOutputs(c, outs, ReorderAll(b, all, axis, order.With(order.layout.Slice(axis, 0, k))));
  };
}

// An operand after the outputs is the index of the first element.
Handler PrepareArgCompare(const ir::Op& op) {
  return [dimension = op.attribute("dimension").AsInt(), outs = InputCount(op)](OpContext& c) {
    const View values = TensorOperand(c, 0);
    const Dims& extents = values.shape();
    const int axis = CheckedAxis(dimension, values.rank());
    const Scalar base = c.operand_count() > outs + 2 ? c.scalar(outs + 2) : Scalar();
    const View indices = IndicesOf(c, extents, axis, base);
    std::vector<prim::Output> outputs;
    for (const int operand : {outs, outs + 1}) {
      View init = TensorOperand(c, operand);
      Layout window = Layout::RowMajor(init.shape()).InsertAxis(axis, extents[axis]);
      outputs.push_back({std::move(init), std::move(window)});
    }
    const auto keep_better = [&](const Builder::Point& point) -> ScalarList {
      const Scalar better = RunOnPair(c, point.inputs[0], point.accumulators[0]);
      return {Select(better, point.inputs[0], point.accumulators[0]),
              Select(better, point.inputs[1], point.accumulators[1])};
    };
    DeliverOutputs(
        c, outs,
        c.builder().BuildNest(extents, {values, indices}, std::move(outputs), keep_better));
  };
}

// A batch of slices of a whole tensor. The indices give each slice's start along the axes of
// `dimension_map`, and the slices' own axes are the whole's last. The inputs after the first are
// the indices and perhaps a mask.
class SliceBatch {
 public:
  SliceBatch(OpContext& c, Dims mapped_axes, const Dims& slices, int whole_rank)
      : b_(c.builder()),
        indices_(TensorOperand(c, 1)),
        mapped_axes_(std::move(mapped_axes)),
        whole_rank_(whole_rank) {
    if (InputCount(c.op()) > 2) mask_ = TensorOperand(c, 2);
    if (indices_.rank() == 0) indices_ = WithUnitAxis(indices_, 0);
    if (mapped_axes_.empty()) {
      mapped_axes_ = Iota(std::min<int64_t>(indices_.shape().back(), whole_rank + 1));
    }
    for (const int64_t axis : mapped_axes_) CheckedAxis(axis, whole_rank);
    // With one coordinate, the indices may lack the axis that lists the coordinates.
    const int slice_rank = std::ssize(slices) - (indices_.rank() - 1);
    if (mapped_axes_.size() == 1 && (indices_.shape().back() != 1 || slice_rank > whole_rank ||
                                     (mask_ && mask_->rank() == indices_.rank()))) {
      indices_ = WithUnitAxis(indices_, indices_.rank());
    }
    batch_.assign(indices_.shape().begin(), indices_.shape().end() - 1);
    if (indices_.shape().back() != std::ssize(mapped_axes_) || batch_.size() > slices.size() ||
        slices.size() - batch_.size() > whole_rank ||
        !std::equal(batch_.begin(), batch_.end(), slices.begin())) {
      FailInvalid("indices of shape {} do not suit slices of shape {}",
                  DimsToString(indices_.shape()), DimsToString(slices));
    }
    sizes_.assign(whole_rank - (slices.size() - batch_.size()), 1);
    sizes_.insert(sizes_.end(), slices.begin() + batch_.size(), slices.end());
  }

  const Dims& batch() const { return batch_; }
  // Of one slice, with the whole's rank.
  const Dims& sizes() const { return sizes_; }

  // Where a point lies in the whole. With only a batch's coordinates, that is the slice's start.
  ScalarList Locate(Scalars point) const {
    const Scalars within = point.subspan(batch_.size());
    ScalarList target(whole_rank_ - within.size());
    target.insert(target.end(), within.begin(), within.end());
    ScalarList at(point.begin(), point.begin() + batch_.size());
    at.emplace_back();
    for (size_t i = 0; i < mapped_axes_.size(); ++i) {
      at.back() = Scalar::Index(i);
      Scalar& coordinate = target[mapped_axes_[i]];
      coordinate = coordinate + prim::Cast(b_.Extract(indices_, at), kIndex);
    }
    return target;
  }

  // `active` of `held` where the mask allows, and otherwise `held` itself.
  prim::Values WhereActive(Scalars point, prim::Values held, prim::Branch active) const {
    if (!mask_) return active(std::move(held));
    const Scalar allowed = CastNumber(b_, b_.Extract(*mask_, point.first(batch_.size())), kI1);
    return b_.If(allowed, std::move(held), active, [](prim::Values same) { return same; });
  }

 private:
  Builder& b_;
  View indices_;
  std::optional<View> mask_;
  Dims mapped_axes_;
  int whole_rank_;
  Dims batch_;
  Dims sizes_;
};

Handler PrepareGather(const ir::Op& op) {
  return [axes = OptionalInts(op, "dimension_map"), out = InputCount(op)](OpContext& c) {
    Builder& b = c.builder();
    const View source = TensorOperand(c, 0);
    const View init = TensorOperand(c, out);
    const SliceBatch slices(c, axes, init.shape(), source.rank());
    const bool has_region = HasRegion(c.op());
    const View gathered = prim::Generate(b, init.shape(), init.type, [&](Scalars point) {
      const Scalar old = b.Extract(init, point);
      return std::get<Scalar>(slices.WhereActive(point, {old}, [&](prim::Values) -> prim::Values {
        const Scalar element = b.Extract(source, slices.Locate(point));
        return {has_region ? RunOnPair(c, element, old) : element};
      })[0]);
    });
    DeliverOutputs(c, out, {gathered});
  };
}

// Combines one slice of the updates, the one at `point` of the batch, with its place in `whole`.
View ScatterSlice(OpContext& c, const SliceBatch& slices, View updates, Scalars point, View whole) {
  Builder& b = c.builder();
  const ScalarList start = slices.Locate(point);
  if (ElementCount(slices.sizes()) == 1) {
    ScalarList at(point.begin(), point.end());
    at.resize(updates.rank());
    const Scalar update = b.Extract(updates, at);
    const Scalar combined = RunOnPair(c, update, b.Extract(whole, start));
    return b.Insert(std::move(whole), start, combined);
  }
  for (size_t axis = 0; axis < point.size(); ++axis) {
    updates = b.Slice(updates, axis, point[axis], 1);
  }
  const View window = ExtractSlice(b, {whole.type, nullptr, Layout::RowMajor(whole.shape())},
                                   {start, slices.sizes(), Dims(start.size(), 1)});
  std::vector<prim::Output> outputs;
  outputs.push_back({std::move(whole), window.layout, window.shift});
  return std::move(b.BuildNest(slices.sizes(), {b.Reshape(updates, slices.sizes())},
                               std::move(outputs), [&](const Builder::Point& at) -> ScalarList {
                                 return {RunOnPair(c, at.inputs[0], at.accumulators[0])};
                               })[0]);
}

Handler PrepareScatter(const ir::Op& op) {
  return [axes = OptionalInts(op, "dimension_map"), out = InputCount(op)](OpContext& c) {
    const View updates = TensorOperand(c, 0);
    const SliceBatch slices(c, axes, updates.shape(), c.operand(out).shape().size());
    prim::Values whole;
    whole.push_back(TensorOperand(c, out));
    whole = prim::ForEachPoint(
        c.builder(), slices.batch(), std::move(whole), [&](Scalars point, prim::Values carried) {
          return slices.WhereActive(point, std::move(carried), [&](prim::Values held) {
            held[0] = ScatterSlice(c, slices, updates, point, std::get<View>(std::move(held[0])));
            return held;
          });
        });
    DeliverOutputs(c, out, {std::get<View>(std::move(whole[0]))});
  };
}

Handler PrepareReverse(const ir::Op& op) {
  return [axes = op.attribute("dimensions").AsInts()](OpContext& c) {
    View view = TensorOperand(c, 0);
    for (const int64_t axis : axes) {
      const int64_t extent = view.shape()[CheckedAxis(axis, view.rank())];
      view.layout = view.layout.Slice(axis, extent - 1, extent, -1);
    }
    DeliverOutputs(c, 1, {std::move(view)});
  };
}

ScalarList RegionScalars(OpContext& c, Scalars point, size_t count) {
  ScalarList scalars;
  for (const Value& value : c.RunRegion(0, ValuesOf(point))) scalars.push_back(value.scalar());
  if (scalars.size() != count) FailInvalid("the region must yield {} values", count);
  return scalars;
}

// From each point of the input, the region gives a point of the output, and whether to store there.
void MapStore(OpContext& c) {
  Builder& b = c.builder();
  const View input = TensorOperand(c, 0);
  const size_t rank = c.operand(1).shape().size();
  prim::Values output;
  output.emplace_back(TensorOperand(c, 1));
  output = prim::ForEachPoint(
      b, input.shape(), std::move(output), [&](Scalars point, prim::Values carried) {
        const ScalarList target = RegionScalars(c, point, rank + 1);
        const auto store = [&](prim::Values held) {
          held[0] = b.Insert(std::get<View>(std::move(held[0])), Scalars(target).first(rank),
                             b.Extract(input, point));
          return held;
        };
        return b.If(target.back(), std::move(carried), store,
                    [](prim::Values same) { return same; });
      });
  DeliverOutputs(c, 1, {std::get<View>(std::move(output[0]))});
}

// From each point of the output, the region gives a point of the source, and the value to take if
// that is out of bounds.
void MapLoad(OpContext& c) {
  Builder& b = c.builder();
  const View source = TensorOperand(c, 0);
  const auto element = [&](Scalars point) {
    const ScalarList from = RegionScalars(c, point, source.rank() + 1);
    return ExtractOr(b, source, Scalars(from).first(source.rank()), [&] { return from.back(); });
  };
  DeliverOutputs(c, 1, {prim::Generate(b, c.operand(1).shape(), source.type, element)});
}

// One stage of butterflies along the last axis. The inputs are the stage's number, and perhaps the
// real and imaginary parts of its twiddle factors.
void FftStage(OpContext& c) {
  Builder& b = c.builder();
  const int outs = InputCount(c.op());
  const std::array parts = {TensorOperand(c, outs), TensorOperand(c, outs + 1)};
  const Dims& shape = parts[0].shape();
  const ElementType type = parts[0].type;
  const int64_t stage = b.ReadInt(c.scalar(0));
  if (shape.empty() || stage < 1 || stage > 62 || shape.back() % (int64_t{1} << stage) != 0) {
    Fault("a transform of shape {} has no stage {}", DimsToString(shape), stage);
  }
  const int64_t half = int64_t{1} << (stage - 1);
  std::vector<View> twiddles;
  for (int i = 1; i < outs; ++i) twiddles.push_back(TensorOperand(c, i));
  const auto twiddle = [&](int part, const Scalar& position) {
    if (outs == 3) return b.Extract(twiddles[part], {&position, 1});
    const Scalar angle =
        CastNumber(b, position, type) * (-std::numbers::pi / static_cast<double>(half));
    return prim::Apply(part == 0 ? ScalarOp::kCos : ScalarOp::kSin, angle);
  };
  const auto butterfly = [&](const Builder::Point& point) -> ScalarList {
    const Scalar& position = point.indices.back();
    const auto at = [&](int part, const Scalar& last) {
      ScalarList indices = point.indices;
      indices.back() = last;
      return b.Extract(parts[part], indices);
    };
    const Scalar upper = position | half;
    const Scalar cos = twiddle(0, position & (half - 1));
    const Scalar sin = twiddle(1, position & (half - 1));
    const ScalarList turned = {cos * at(0, upper) - sin * at(1, upper),
                               cos * at(1, upper) + sin * at(0, upper)};
    ScalarList results;
    for (const int part : {0, 1}) {
      const Scalar lower = at(part, upper - half);
      results.push_back(Select(Eq(position, upper), lower - turned[part], lower + turned[part]));
    }
    return results;
  };
  const prim::Output output = prim::FreshOutput(b, type, shape);
  DeliverOutputs(c, outs, b.BuildNest(shape, {}, {output, output}, butterfly));
}

}  // namespace

void AddLinalgExtOps(OpTable& table) {
  const auto add = [&](std::string_view dialect, std::string_view name, lower::Preparer preparer,
                       std::string_view types, std::string_view attributes,
                       const OpFacts& facts = kComputesOuts) {
    table.AddPrepared(fmt::format("{}.{}", dialect, name), std::move(preparer), facts)
        .Expect(types, attributes, CheckOutputs);
  };
  constexpr std::string_view kIree = "iree_linalg_ext";
  constexpr std::string_view kIndexed = "shaped<T>, shaped, shaped, shaped? -> tensor<T>?";
  for (const std::string_view dialect : {kIree, std::string_view("tm_tensor")}) {
    table.AddYield(fmt::format("{}.yield", dialect));
    add(dialect, "scan", PrepareScan, "shaped<T>, shaped<T>, shaped<T> -> tensor...",
        "dimension inclusive");
    add(dialect, "sort", PrepareSort, "shaped, shaped... -> tensor...", "dimension is_stable");
    add(dialect, "topk", PrepareTopK, "shaped, shaped, shaped, shaped? -> tensor...", "dimension");
    add(dialect, "scatter", PrepareScatter, kIndexed, "dimension_map unique_indices",
        {.role = Role::kCompute, .has_outs = true, .indices = IndicesOfAnyAxis<2, 1>});
  }
  add(kIree, "topk_v2", PrepareTopK, "shaped, shaped, shaped?, shaped? -> tensor...",
      "dimension is_sorted");
  add(kIree, "gather", PrepareGather, kIndexed, "dimension_map",
      {.role = Role::kPick, .has_outs = true, .indices = IndicesOfAnyAxis<0, 1>});
  add(kIree, "arg_compare", PrepareArgCompare,
      "shaped, shaped, shaped, shaped?, index? -> tensor...", "dimension");
  add(kIree, "reverse", PrepareReverse, "shaped<T>, shaped<T> -> tensor<T>?", "dimensions",
      {.role = Role::kPick, .unread = {1}, .has_outs = true});
  table.Add("iree_linalg_ext.fft", FftStage, kComputesOuts)
      .Expect("index, shaped<T>, shaped<T>, shaped<T>... -> tensor<T>...", {}, CheckOutputs);
  for (const char* name : {"iree_linalg_ext.map_store", "iree_linalg_ext.map_scatter"}) {
    table.Add(name, MapStore, {.role = Role::kJoin, .writes = {1}})
        .Expect("shaped<T>, shaped<T> -> tensor<T>?");
  }
  for (const char* name : {"iree_linalg_ext.map_load", "iree_linalg_ext.map_gather"}) {
    table.Add(name, MapLoad, kCopiesIntoSecond).Expect("shaped<T>, shaped<T> -> tensor<T>?");
  }
}

}  // namespace runir::dialects
