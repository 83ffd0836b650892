// The control flow of StableHLO, and its tuples, tokens and calls.
#include "src/dialects/hlo/hlo.h"

namespace runir::dialects::hlo {
namespace {

// Old MHLO passes each branch an operand of its own.
Values RunBranch(OpContext& c, int branch) {
  const bool has_argument = !c.op().body(branch).arguments.empty();
  return AsTensors(c.builder(),
                   c.RunRegion(branch, has_argument ? Values{c.operand(1 + branch)} : Values()));
}

void RunHloIf(OpContext& c) {
  c.SetResults(c.Branch(
      SoleElement(c.builder(), c.operand(0)), [&] { return RunBranch(c, 0); },
      [&] { return RunBranch(c, 1); }));
}

// An index that is out of range takes the last branch. Halving keeps the recursion shallow.
Values RunCases(OpContext& c, const Scalar& index, int first, int end) {
  if (end - first <= 1) return RunBranch(c, first);
  const int middle = (first + end) / 2;
  return c.Branch(
      Lt(AsUnsigned(index), middle), [&] { return RunCases(c, index, first, middle); },
      [&] { return RunCases(c, index, middle, end); });
}

void RunCase(OpContext& c) {
  c.SetResults(RunCases(c, SoleElement(c.builder(), c.operand(0)), 0, std::ssize(c.op().regions)));
}

void GetTupleElement(OpContext& c) {
  const Values& items = c.operand(0).list();
  c.SetResult(items[CheckedAxis(c.op().attribute("index").AsInt(), std::ssize(items))]);
}

// The first operands are inputs, with an axis to scan along, and the others are carried.
TensorResults ScanOp(TensorCall& c) {
  const int input_count = std::ssize(c.op.segment(0));
  const int carried_count = c.size() - input_count;
  const int axis = CheckedAxis(c.Int("dimension"), c[0].rank());
  const int64_t length = c[0].shape()[axis];
  const ir::ValueSpan yielded = c.op.body().terminator().operands;
  if (std::ssize(yielded) < carried_count) FailInvalid("the region must return each carried value");
  const int output_count = std::ssize(yielded) - carried_count;
  prim::Values state;
  for (const ir::Value* output : yielded.first(output_count)) {
    if (!output->type.has_static_shape()) FailUnsupported("a scan's outputs need static shapes");
    state.emplace_back(
        Zeros(c.b, output->type.ScalarOrThrow(), Join({length}, ir::StoredShape(output->type))));
  }
  for (const View& init : c.From(input_count)) state.emplace_back(init);
  state = c.b.For(
      Scalar::Index(length), std::move(state), [&](const Scalar& trip, prim::Values values) {
        const Scalar at = c.Flag("is_reverse") ? length - 1 - trip : trip;
        Values arguments;
        for (int i = 0; i < input_count; ++i)
          arguments.emplace_back(Squeeze(c.b.Slice(c[i], axis, at, 1), {axis}));
        for (int i = 0; i < carried_count; ++i)
          arguments.push_back(Value::Of(std::move(values[output_count + i])));
        const Values results = AsTensors(c.b, c.context.RunRegion(0, std::move(arguments)));
        for (int i = 0; i < std::ssize(results); ++i) {
          const View& result = results[i].tensor();
          values[i] = i >= output_count
                          ? result
                          : Update(c.b, std::get<View>(std::move(values[i])),
                                   Layout::RowMajor(result.shape()), result, at * result.count());
        }
        return values;
      });
  Views results;
  for (int i = 0; i < std::ssize(state); ++i) {
    const View& result = std::get<View>(state[i]);
    results.push_back(i < output_count ? MoveAxes(result, {0}, {CheckedAxis(axis, result.rank())})
                                       : result);
  }
  return results;
}

// Its region may take the operands, or else use them from outside.
void RunAtOnce(OpContext& c) {
  Values arguments;
  for (size_t i = 0; i < c.op().body().arguments.size(); ++i) arguments.push_back(c.operand(i));
  c.SetResults(c.RunRegion(0, std::move(arguments)));
}

constexpr TensorOpRow kScan[] = {
    {"scan", kAny, "dimension is_reverse is_associative scan_dim_size resultSegmentSizes", ScanOp}};

}  // namespace

void AddControlOps(OpTable& table) {
  table.AddYield("stablehlo.return");
  table.Add("stablehlo.if", RunHloIf, kRunsOnce).Expect(kAnyTensors);
  table.Add("stablehlo.case", RunCase, kRunsOnce).Expect(kAnyTensors);
  table.Add("stablehlo.while", RunTensorWhile, kCountedLoop).Expect(kAnyTensors);
  table
      .Add("stablehlo.composite",
           [](OpContext& c) { c.SetResults(c.Call(c.callee(), c.TakeFrom(0))); },
           {.role = Role::kNone, .callee = "decomposition"})
      .Expect(kAnyTensors, "name composite_attributes decomposition version");
  table
      .Add("stablehlo.tuple", [](OpContext& c) { c.SetResult(Value::List(c.TakeFrom(0))); },
           {.role = Role::kJoin, .boundary = Boundary::kContainer})
      .Expect("encoded... -> any");
  table.Add("stablehlo.get_tuple_element", GetTupleElement, kPicks)
      .Expect("any -> encoded", "index");
  // Ops run in order anyway, so a token holds nothing.
  for (const char* name : {"stablehlo.after_all", "stablehlo.create_token"}) {
    table.Add(name, DoNothing, kGivesNoData).Expect("any... -> any");
  }
  table.Add("stablehlo.optimization_barrier", ForwardOperands, kJoins).Expect(kAnyTensors);
  // Nothing runs at the same time, so a future is its value.
  table.Add("stablehlo.async_start", RunAtOnce, kRunsOnce).Expect("encoded... -> any");
  table.Add("stablehlo.async_done", ForwardOperands, kReshapes).Expect("any -> encoded");
  table.Add("mhlo.fusion", RunBodyOnce, kRunsOnce)
      .Expect(kAnyTensors, "fusion_kind output_operand_aliases");
  table.Add(
           "mhlo.add_dependency", [](OpContext& c) { c.SetResult(c.Take(0)); }, kReshapes)
      .Expect("encoded, any -> encoded");
  for (const char* name : {"sdy.sharding_constraint", "sdy.reshard"}) {
    table.Add(name, ForwardOperands, kReshapes).Expect("encoded -> encoded", "sharding");
  }
  AddRealOps(table, "chlo.", kScan);
}

}  // namespace runir::dialects::hlo
