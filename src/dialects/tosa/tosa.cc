// The ops of TOSA that move data, reduce it, or control the flow.
#include "src/dialects/tosa/tosa.h"

#include "src/dialects/dialects.h"
#include "src/ir/encoded_type.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/scatter.h"

namespace runir::dialects {
namespace tosa {
namespace {

int AxisOf(const TensorCall& c) { return CheckedAxis(c.Int("axis"), c[0].rank()); }

TensorResults Reshape(TensorCall& c) {
  const Dims wanted = ListAt(c, 1, "new_shape");
  const std::optional<Dims> shape = prim::ResolveShape(wanted, c[0].count());
  if (!shape) {
    FailShapes(c.context, fmt::format("the shape {} cannot become {}", DimsToString(c[0].shape()),
                                      DimsToString(wanted)));
  }
  return c.b.Reshape(c[0], *shape);
}

// A size of -1 takes the rest.
TensorResults Slice(TensorCall& c) {
  View x = c[0];
  const Dims starts = OfLength("start", ListAt(c, 1, "start"), x.rank());
  const Dims sizes = OfLength("size", ListAt(c, 2, "size"), x.rank());
  for (int axis = 0; axis < x.rank(); ++axis) {
    x = Narrow(x, axis, starts[axis],
               sizes[axis] == -1 ? x.shape()[axis] - starts[axis] : sizes[axis]);
  }
  return x;
}

TensorResults PadOp(TensorCall& c) {
  const auto [low, high] = Unzip(c.ReadInts(1));
  return Pad(c.b, c[0], low, high,
             c.Has(2) ? c.Sole(2) : Cast(ZeroPoint(c, 2, "input_zp"), c[0].type));
}

// The [N, W] indices as those of each element of [N, W, C].
View IndicesOfRows(const View& x, const View& indices) {
  return Broadcast(Unsqueeze(indices, 2), prim::Replaced(x.shape(), 1, indices.shape()[1]));
}
View IndicesOfRows(const TensorCall& c) { return IndicesOfRows(c.Ranked(0, 3), c.Ranked(1, 2)); }

TensorResults RowGather(TensorCall& c) {
  return GatherRuns(c.b, c.Ranked(0, 3), c.Ranked(1, 2), c.b.ReadInt(c.Sole(2)));
}

IndexUses RowIndices(const ir::Op& op) { return {{&op.operand(1), &op.operand(0), 1}}; }

template <bool kGreatest>
TensorResults ReduceToExtreme(TensorCall& c) {
  const Dims axes = {AxisOf(c)};
  if (!IgnoresNan(c)) return kGreatest ? Greatest(c.b, c[0], axes) : Least(c.b, c[0], axes);
  constexpr ScalarOp kOp = kGreatest ? ScalarOp::kMaxNumF : ScalarOp::kMinNumF;
  return Reduce(c.b, Views{c[0]}, axes,
                Scalar::FromBits(c.type, IdentityOfNumberExtreme(kOp, c.type)),
                [](const Scalar& so_far, Scalars e) { return Apply(kOp, so_far, e[0]); });
}

template <bool kGreatest>
TensorResults ArgExtreme(TensorCall& c) {
  const Dims axes = {AxisOf(c)};
  View x = c[0];
  if (IgnoresNan(c)) {
    x = MapTo(c.b, {x}, x.type, [&](Scalars e) {
      return Select(IsNan(e[0]), kGreatest ? prim::Lowest(x.type) : prim::Highest(x.type), e[0]);
    });
  }
  return Squeeze(PositionOfExtreme(c.b, x, axes, kGreatest), axes);
}

constexpr TensorOpRow kDataOps[] = {
    {"identity", 1, "", [](TensorCall& c) -> TensorResults { return c[0]; }, kReshapes},
    {"reshape", 2, "new_shape", Reshape, {.role = Role::kReshape, .shapes = {1}}},
    {"transpose",
     2,
     "perms",
     [](TensorCall& c) -> TensorResults { return Permute(c[0], ListAt(c, 1, "perms")); },
     {.role = Role::kTranspose, .shapes = {1}, .permutation = StatedPermutation}},
    {"slice", 3, "start size", Slice, {.role = Role::kPick, .shapes = {1, 2}}},
    {"reverse", 1, "axis", [](TensorCall& c) -> TensorResults { return Flip(c[0], {AxisOf(c)}); },
     kPicks},
    {"tile",
     2,
     "multiples",
     [](TensorCall& c) -> TensorResults {
       return Tile(c.b, c[0], OfLength("multiples", ListAt(c, 1, "multiples"), c[0].rank()));
     },
     {.role = Role::kPick, .shapes = {1}}},
    {"pad", 3, "quantization_info input_zp", PadOp, {.role = Role::kPick, .shapes = {1}}},
    {"concat", TensorOpRow::kAny, "axis",
     [](TensorCall& c) -> TensorResults { return Concat(c.b, c.From(0), AxisOf(c)); }, kJoins},
    {"gather",
     2,
     "",
     [](TensorCall& c) -> TensorResults { return GatherElements(c.b, c[0], 1, IndicesOfRows(c)); },
     {.role = Role::kPick, .indices = RowIndices}},
    {"row_gather", 3, "", RowGather, {.role = Role::kPick, .shapes = {2}, .indices = RowIndices}},
    {"scatter",
     3,
     "",
     [](TensorCall& c) -> TensorResults {
       const View indices = IndicesOfRows(c);
       CheckSameShape(c.context, indices.shape(), c[2].shape());
       return PutElements(c.b, c[0], 1, indices, c[2], nullptr);
     },
     {.role = Role::kJoin, .indices = RowIndices}},
    {"reduce_sum",
     1,
     "axis",
     [](TensorCall& c) -> TensorResults { return Sum(c.b, c[0], {AxisOf(c)}); },
     {.role = Role::kSum}},
    {"reduce_product", 1, "axis",
     [](TensorCall& c) -> TensorResults { return Product(c.b, c[0], {AxisOf(c)}); }},
    {"reduce_max reduce_any", 1, "axis nan_mode", ReduceToExtreme<true>, kPicks},
    {"reduce_min reduce_all", 1, "axis nan_mode", ReduceToExtreme<false>, kPicks},
    {"argmax", 1, "axis nan_mode", ArgExtreme<true>, kCompares},
    {"argmin", 1, "axis nan_mode", ArgExtreme<false>, kCompares},
};

void RunCondIf(OpContext& c) {
  const auto run = [&](int region) {
    Values arguments;
    for (size_t i = 0; i < c.op().body(region).arguments.size(); ++i)
      arguments.push_back(c.operand(1 + i));
    return c.RunRegion(region, std::move(arguments));
  };
  c.SetResults(c.Branch(
      SoleElement(c.builder(), c.operand(0)), [&] { return run(0); },
      [&] { return c.op().regions.size() > 1 && !c.op().region(1).empty() ? run(1) : Values(); }));
}

}  // namespace

void AddOps(OpTable& table, std::span<const TensorOpRow> rows) {
  AddRows(table, "tosa.", {"encoded... -> encoded..."}, rows,
          [](TensorCall& c, const TensorOpRow& row) {
            if (ir::Touches(c.op, ir::IsComplex)) FailInvalid("TOSA has no complex numbers");
            if (c.context.result_count() > 0 && c.context.result_type().name() == "tosa.shape")
              c.type = kIndex;
            const Views results = row.meaning(c).views;
            for (size_t i = 0; i < results.size(); ++i) {
              const ElementType type = ir::StoredType(c.context.result_type(i)).value_or(c.type);
              c.context.SetResult(i, To(c.b, results[i], type));
            }
          });
}

View GatherRuns(Builder& b, const View& x, const View& indices, int64_t count) {
  const View firsts = Unsqueeze(IndicesOfRows(x, indices), 2);
  const Dims shape = prim::Replaced(firsts.shape(), 2, AllPositive("row_count", {count})[0]);
  const View rows = MapIndexed(b, shape, {firsts}, kIndex,
                               [](Scalars e, Scalars at) { return Cast(e[0], kIndex) + at[2]; });
  return GatherElements(b, x, 1, Merge(b, rows, 1, 3));
}

Dims ListAt(const TensorCall& c, int operand, std::string_view name) {
  return c.Has(operand) ? c.ReadInts(operand) : c.Ints(name);
}

Scalar ZeroPoint(const TensorCall& c, int operand, std::string_view name, bool is_unsigned) {
  if (c.Has(operand))
    return Cast(is_unsigned ? AsUnsigned(c.Sole(operand)) : c.Sole(operand), kI64);
  const ir::Attribute all = c.op.Find("quantization_info");
  const ir::Attribute own = all ? all.Parameter(name) : c.op.Find(name);
  return Scalar::Int(kI64, own ? own.AsInt() : 0);
}

bool IgnoresNan(const TensorCall& c) {
  return c.Choice("nan_mode", "PROPAGATE IGNORE") == 1 && c[0].type.is_float();
}

}  // namespace tosa

void AddTosaOps(lower::OpTable& table) {
  tosa::AddBlockScaledOps(table);
  tosa::AddElementwiseOps(table);
  tosa::AddImageOps(table);
  tosa::AddShapeOps(table);
  tosa::AddOps(table, tosa::kDataOps);
  for (const char* name : {"tosa.const", "tosa.const_shape"}) {
    table.AddPrepared(name, PrepareConstant, kGivesNoData).Expect("-> encoded", "value");
  }
  table.AddYield("tosa.yield");
  table.Add("tosa.cond_if", tosa::RunCondIf, kRunsOnce).Expect("encoded... -> encoded...");
  table.Add("tosa.while_loop", RunTensorWhile, kCountedLoop).Expect("encoded... -> encoded...");
}

}  // namespace runir::dialects
