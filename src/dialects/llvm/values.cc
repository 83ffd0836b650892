// The LLVM ops that touch no memory, and that no other dialect has.
#include <charconv>

#include "src/dialects/dialects.h"
#include "src/dialects/elementwise.h"
#include "src/dialects/llvm/types.h"
#include "src/dialects/vector/vector.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"

namespace runir::dialects {
namespace {

// Each scalar and vector in the result is made by `make`.
Handler FilledBy(View (*make)(Builder&, ElementType, Dims)) {
  return [make](OpContext& c) {
    Builder& b = c.builder();
    c.SetResult(MakeValue(c.result_type(), [&](ir::Type leaf, int64_t) {
      return LeafValue(b, leaf, make(b, leaf.ScalarOrThrow(), ShapeOf(b, leaf, {})));
    }));
  };
}

void LlvmConstant(OpContext& c) {
  Builder& b = c.builder();
  const Value value = c.Constant(c.op().attribute("value"));
  if (value.is_scalar() && !c.result_type().is_shaped()) {
    return c.SetResult(CastNumber(b, value.scalar(), c.result_type().ScalarOrThrow()));
  }
  c.SetResult(SplitElements(b, c.result_type(), lower::ToTensor(b, value)));
}

const Value& MemberOf(const Value& aggregate, int64_t position) {
  if (position < 0 || position >= std::ssize(aggregate.list()))
    FailInvalid("there is no member {}", position);
  return aggregate.list()[position];
}

Handler PrepareExtractValue(const ir::Op& op) {
  return [path = op.attribute("position").AsInts()](OpContext& c) {
    const Value* value = &c.operand(0);
    for (const int64_t position : path) value = &MemberOf(*value, position);
    c.SetResult(*value);
  };
}

Value WithMember(const Value& aggregate, std::span<const int64_t> path, const Value& member) {
  if (path.empty()) return member;
  Value replaced = WithMember(MemberOf(aggregate, path[0]), path.subspan(1), member);
  Values members = aggregate.list();
  members[path[0]] = std::move(replaced);
  return Value::List(std::move(members));
}

Handler PrepareInsertValue(const ir::Op& op) {
  return [path = op.attribute("position").AsInts()](OpContext& c) {
    c.SetResult(WithMember(c.operand(0), path, c.operand(1)));
  };
}

void LlvmBitcast(OpContext& c) {
  Builder& b = c.builder();
  const ElementType to = c.result_type().ScalarOrThrow();
  if (c.operand(0).is_scalar() && !c.result_type().is_shaped())
    return c.SetResult(b.Convert(ScalarOp::kBitcast, c.scalar(0), to));
  SetReshapedResult(c, prim::BitcastPacked(b, TensorOperand(c, 0), to, ResultShape(c)));
}

// The operands are the vector, the start, the mask, and how many lanes count.
Handler PreparePredicatedReduction(const ir::Op& op) {
  return
      [combine = Combiner(op.attribute("kind"), op.result().type.ScalarOrThrow())](OpContext& c) {
        Builder& b = c.builder();
        const View& lanes = c.tensor(0);
        const Dims axes = {CheckedAxis(0, lanes.rank())};
        const Scalar length = CastNumber(b, c.scalar(3), kIndex, true);
        const View mask =
            prim::MapIndexed(b, lanes.shape(), {c.tensor(2)}, kI1,
                             [&](Scalars x, Scalars at) { return x[0] & Lt(at[0], length); });
        SetReshapedResult(c, ReduceLanes(b, lanes, axes, b.Splat(c.scalar(1), {}), mask, combine));
      };
}

// The one instruction that MLIR's lowering of transposes writes. Its mask picks the second operand.
Handler PrepareInlineAssembly(const ir::Op& op) {
  constexpr std::string_view kBlend = "vblendps $0, $1, $2, 0x";
  const std::string_view text = op.attribute("asm_string").AsString();
  uint8_t mask = 0;
  if (!text.starts_with(kBlend) ||
      std::from_chars(text.begin() + kBlend.size(), text.end(), mask, 16).ptr != text.end() ||
      op.operands.size() != 2 || op.results.size() != 1 || op.result().type.rank() != 1) {
    FailUnsupported("the inline assembly \"{}\" is not supported", text);
  }
  return [mask](OpContext& c) {
    c.SetResult(prim::MapIndexed(c.builder(), ResultShape(c), {c.tensor(0), c.tensor(1)},
                                 c.tensor(0).type, [&](Scalars x, Scalars at) {
                                   return Select(Ne(Scalar::Index(mask) >> at[0] & 1, 0), x[1],
                                                 x[0]);
                                 }));
  };
}

void CheckAssumption(OpContext& c) { c.builder().Assert(c.scalar(0), "what is assumed is false"); }

}  // namespace

void AddLlvmValueOps(OpTable& table) {
  table.Add("llvm.mlir.constant", LlvmConstant, kGivesNoData).Expect("-> any", "value");
  table.Add("llvm.mlir.zero", FilledBy(prim::Zeros), kGivesNoData).Expect("-> any");
  for (const char* name : {"llvm.mlir.undef", "llvm.mlir.poison"}) {
    table.Add(name, FilledBy(prim::Undefined), kGivesNoData).Expect("-> any");
  }
  table.AddPrepared("llvm.extractvalue", PrepareExtractValue, kPicks)
      .Expect("any -> any", "position");
  table.AddPrepared("llvm.insertvalue", PrepareInsertValue, kJoins)
      .Expect("any, any -> any", "position");
  table.Add("llvm.bitcast", LlvmBitcast, kComputesExactly).Expect("any -> any");
  for (const char* name : {"llvm.ptrtoint", "llvm.inttoptr", "llvm.addrspacecast"}) {
    AddElementwise(table, name, 1, kPicks, [](Builder& b, Scalars x, ElementType to) {
      return CastNumber(b, x[0], to, true);
    });
  }
  table.Add("llvm.freeze", ForwardOperands, kReshapes).Expect("any -> any");
  table.Add("llvm.intr.assume", CheckAssumption, kGivesNoData).Expect("i1, any... ->");
  table.AddPrepared("llvm.intr.vp.reduce", PreparePredicatedReduction, kComputesExactly)
      .Expect("tensor<T>, T, tensor, integer -> T", "kind");
  table.AddPrepared("llvm.inline_asm", PrepareInlineAssembly, kJoins)
      .Expect({}, "asm_string constraints asm_dialect has_side_effects tail_call_kind");
}

}  // namespace runir::dialects
