// IREE's util dialect, whose globals are also those of ml_program and iree_input, and the hal ops
// that pass tensors in and out.
#include "src/dialects/dialects.h"
#include "src/dialects/support.h"

namespace runir::dialects {
namespace {

void SetLoaded(OpContext& c, View loaded) {
  if (c.result_type().is(ir::TypeKind::kMemRef)) {
    return c.SetResult(lower::Allocate(c.builder(), std::move(loaded)));
  }
  if (c.result_type().is_shaped()) return c.SetResult(std::move(loaded));
  c.SetResult(c.builder().Extract(loaded, {}));
}

void LoadGlobal(OpContext& c) { SetLoaded(c, c.LoadGlobal()); }

void StoreGlobal(OpContext& c) {
  c.operand(0).is_memref() ? c.BindGlobal(c.memref(0)) : c.StoreGlobal(TensorOperand(c, 0));
}

void TakeAddress(OpContext& c) { c.SetResult(c.GlobalAddress()); }

void LoadIndirectly(OpContext& c) { SetLoaded(c, lower::Load(c.builder(), c.memref(0))); }

void StoreIndirectly(OpContext& c) { lower::Store(c.builder(), c.memref(1), TensorOperand(c, 0)); }

void AddGlobalOps(OpTable& table) {
  table.Add("util.global.load", LoadGlobal, {.role = Role::kNone, .global = "global"})
      .Expect({}, "global");
  table
      .Add("util.global.store", StoreGlobal,
           {.role = Role::kNone, .global = "global", .stores_global = true})
      .Expect({}, "global");
  table
      .Add("util.global.address", TakeAddress,
           {.role = Role::kNone, .aliases = true, .global = "global"})
      .Expect("-> any", "global");
  table.Add("util.global.load.indirect", LoadIndirectly, kPicks).Expect("any -> any");
  table.Add("util.global.store.indirect", StoreIndirectly, kCopiesIntoSecond).Expect("any, any ->");
  table.Add("ml_program.token", DoNothing, kGivesNoData).Expect("-> any");
}

Value Hidden(Builder& b, Value value) {
  if (!value.is_scalar() && !value.is_tensor()) return value;
  return Value::Of(b.Barrier(std::move(value).TakePrimitive()));
}

void OptimizationBarrier(OpContext& c) {
  for (int i = 0; i < c.result_count(); ++i) c.SetResult(i, Hidden(c.builder(), c.Take(i)));
}

Handler PrepareUnfoldableConstant(const ir::Op& op) {
  return [value = op.attribute("value")](OpContext& c) {
    c.SetResult(Hidden(c.builder(), c.Constant(value)));
  };
}

// The multiples of `factor` from `least` to `greatest`, all unsigned.
struct AssumedRange {
  explicit AssumedRange(ir::Attribute stated) {
    for (const auto& [key, field] :
         {std::pair("umin", &least), {"umax", &greatest}, {"udiv", &factor}}) {
      if (const ir::Attribute number = stated.Parameter(key)) *field = number.AsBits();
    }
  }

  Scalar Holds(Builder& b, const Scalar& value) const {
    const auto number = [&](uint64_t bits) { return Scalar::FromBits(value.type(), bits); };
    return Not(b.Apply(ScalarOp::kLtU, {value, number(least)})) &
           Not(b.Apply(ScalarOp::kLtU, {number(greatest), value})) &
           Eq(b.Apply(ScalarOp::kRemU, {value, number(factor)}), 0);
  }

  uint64_t least = 0;
  uint64_t greatest = UINT64_MAX;
  uint64_t factor = 1;
};

// Compiled code trusts the ranges, so each operand must be in one of its own.
Handler PrepareAssume(const ir::Op& op) {
  std::vector<std::vector<AssumedRange>> ranges;
  std::vector<std::string> messages;
  for (const ir::Attribute list : op.attribute("assumptions").AsArray()) {
    ranges.emplace_back(list.AsArray().begin(), list.AsArray().end());
    std::string& message = messages.emplace_back("{} is not what is assumed:");
    for (const ir::Attribute range : list.AsArray())
      message += fmt::format(" <{}>", range.dialect_body().text);
  }
  if (ranges.size() != op.operands.size()) FailInvalid("each operand needs its assumptions");
  return [ranges, messages](OpContext& c) {
    Builder& b = c.builder();
    for (int i = 0; i < c.operand_count(); ++i) {
      const Scalar value = b.Convert(ScalarOp::kExtU, c.scalar(i), kI64);
      Scalar holds = Scalar::Bool(ranges[i].empty());
      for (const AssumedRange& range : ranges[i]) holds = holds | range.Holds(b, value);
      b.Assert(holds, messages[i], value);
    }
    ForwardOperands(c);
  };
}

Handler ReducingOperands(ScalarOp op) {
  return [op](OpContext& c) {
    Scalar result = c.scalar(0);
    for (const Scalar& next : ScalarOperandsFrom(c, 1)) result = prim::Apply(op, result, next);
    c.SetResult(result);
  };
}

// The operands are the index, the default, and the values.
void Switch(OpContext& c) {
  Scalar chosen = c.scalar(1);
  for (int i = 2; i < c.operand_count(); ++i) {
    chosen = Select(Eq(c.scalar(0), i - 2), c.scalar(i), chosen);
  }
  c.SetResult(chosen);
}

void Align(OpContext& c) { c.SetResult((c.scalar(0) + c.scalar(1) - 1) & Not(c.scalar(1) - 1)); }

void SizeOf(OpContext& c) {
  c.SetResult(Scalar::Index(c.op().attribute("sizedType").AsType().ScalarOrThrow().bytes()));
}

void CheckStatus(OpContext& c) {
  c.builder().Assert(Eq(c.scalar(0), 0), "the status is {}, which is not OK", c.scalar(0));
}

// A buffer view is the tensor that it holds. Its encoding may be another type of the same size.
View Reencode(Builder& b, View view, ElementType to) {
  if (view.type.signless() != to.signless()) return prim::BitcastPacked(b, view, to, view.shape());
  view.type = to;
  return view;
}

void Import(OpContext& c) {
  if (c.op().Find("byte_offset")) FailUnsupported("an import with an offset is not supported");
  c.SetResult(Reencode(c.builder(), c.tensor(0), c.result_type().ScalarOrThrow()));
}

void Export(OpContext& c) {
  const ir::Attribute encoding = c.op().Find("source_encoding");
  const View& source = c.tensor(0);
  c.SetResult(encoding ? Reencode(c.builder(), source, encoding.AsType().ScalarOrThrow()) : source);
}

Handler PrepareViewDim(const ir::Op& op) {
  return [axis = op.attribute("index").AsInt()](OpContext& c) {
    const View& view = c.tensor(0);
    c.SetResult(Scalar::Index(view.shape()[CheckedAxis(axis, view.rank())]));
  };
}

}  // namespace

void AddUtilOps(OpTable& table) {
  AddGlobalOps(table);
  table.Add("util.optimization_barrier", OptimizationBarrier, kAliasingReshape)
      .Expect("encoded... -> encoded...");
  for (const char* name : {"util.unfoldable_constant", "flow.tensor.dynamic_constant"}) {
    table.AddPrepared(name, PrepareUnfoldableConstant, kGivesNoData).Expect("-> encoded", "value");
  }
  table.AddPrepared("util.assume.int", PrepareAssume, kPicks)
      .Expect("integer... -> integer...", "assumptions");
  table.Add("util.numeric.optional_narrow", ForwardOperands, kReshapes)
      .Expect("any<T> -> any<T>", "semantic_type min_value max_value");
  table.Add("util.cast", ForwardOperands, kAliasingReshape).Expect("any -> any");
  table.Add("util.null", DoNothing, kGivesNoData).Expect("-> any");
  table.Add("util.range.min", ReducingOperands(ScalarOp::kMinU), kJoins).Expect("T, T... -> T");
  table.Add("util.range.max", ReducingOperands(ScalarOp::kMaxU), kJoins).Expect("T, T... -> T");
  table.Add("util.switch", Switch, {.role = Role::kSelect}).Expect("index, T, T... -> T");
  table.Add("util.align", Align, kComputes).Expect("T, T -> T");
  table.Add("util.sizeof", SizeOf, kGivesNoData).Expect("-> index", "sizedType");
  table.Add("util.status.check_ok", CheckStatus, kGivesNoData).Expect("integer ->", "message");
}

void AddHalOps(OpTable& table) {
  table.Add("hal.tensor.import", Import, {.role = Role::kReshape, .boundary = Boundary::kImport})
      .Expect("any, any... -> tensor", "target_encoding name consume");
  table.Add("hal.tensor.export", Export, {.role = Role::kReshape, .boundary = Boundary::kExport})
      .Expect("tensor, any... -> any", "source_encoding name");
  table.AddPrepared("hal.buffer_view.dim", PrepareViewDim, kMeasures)
      .Expect("any -> index", "index");
  table.Add("hal.buffer_view.rank", GetRank, kMeasures).Expect("any -> index");
  for (const char* name : {"hal.tensor.alias", "hal.tensor.barrier", "hal.tensor.transients"}) {
    table.Add(name, ForwardOperands, kReshapes).Expect("any... -> tensor...");
  }
  // Everything runs in order on one device, so there is nothing to wait for.
  for (const char* name : {"hal.devices.get", "hal.fence.create", "hal.fence.signal"}) {
    table.Add(name, DoNothing, kGivesNoData).Expect({}, "flags");
  }
  table
      .Add(
          "hal.fence.await", [](OpContext& c) { c.SetResult(Scalar::Int(kI32, 0)); }, kGivesNoData)
      .Expect("any... -> integer", "flags");
}

}  // namespace runir::dialects
