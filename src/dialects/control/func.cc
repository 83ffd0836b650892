// The func, cf, builtin and ub dialects.
#include <string>

#include "src/dialects/dialects.h"
#include "src/dialects/support.h"
#include "src/lower/declared.h"

namespace runir::dialects {
namespace {

constexpr OpFacts kTerminator = {.role = Role::kNone, .is_terminator = true};

void CheckSuccessorCount(const ir::Op& op, size_t count) {
  if (op.successors.size() != count) {
    FailInvalid("'{}' needs {} successors, but has {}", op.name, count, op.successors.size());
  }
}

Handler PrepareBranch(const ir::Op& op) {
  CheckSuccessorCount(op, 1);
  return DoNothing;
}

Handler PrepareConditionalBranch(const ir::Op& op) {
  CheckSuccessorCount(op, 2);
  return [](OpContext& c) { c.Jump(c.scalar(0)); };
}

Handler PrepareSwitch(const ir::Op& op) {
  const Dims cases = OptionalInts(op, "case_values");
  CheckSuccessorCount(op, cases.size() + 1);
  return [cases](OpContext& c) {
    Scalar successor = Scalar::Index(0);
    for (size_t i = cases.size(); i-- > 0;) {
      successor = Select(Eq(c.scalar(0), cases[i]), Scalar::Index(i + 1), successor);
    }
    c.Jump(successor);
  };
}

Handler PrepareAssert(const ir::Op& op) {
  return [message = fmt::format("assertion failed: {}", op.attribute("msg").AsString())](
             OpContext& c) { c.builder().Assert(c.scalar(0), message); };
}

void Call(OpContext& c) { c.SetResults(c.Call(c.callee(), c.TakeFrom(0))); }

void TakeAddress(OpContext& c) { c.SetResult(Value::Function(c.callee())); }

void CallIndirectly(OpContext& c) { c.SetResults(c.Call(c.operand(0).function(), c.TakeFrom(1))); }

// Only casts that keep the bits and the shape have a meaning.
void CastUnrealized(OpContext& c) {
  if (c.operand_count() != c.result_count()) {
    FailUnsupported("a cast of {} values to {} is not supported", c.operand_count(),
                    c.result_count());
  }
  for (int i = 0; i < c.result_count(); ++i) {
    const std::optional<Value::Kind> kind = lower::Declared::Of(c.result_type(i)).kind;
    Value value = c.Take(i);
    if (value.is_memref() && kind == Value::Kind::kTensor) {
      value = lower::Load(c.builder(), value.memref());
    } else if (value.is_tensor() && kind == Value::Kind::kMemRef) {
      value = lower::Allocate(c.builder(), std::move(value).TakeTensor());
    }
    c.SetResult(i, std::move(value));
  }
}

void MakePoison(OpContext& c) {
  if (c.result_type().is_shaped()) return MakeEmpty(c);
  c.SetResult(prim::UnsetElement(c.result_type().ScalarOrThrow(),
                                 c.builder().instrumentation().unset_fill));
}

void FaultIfReached(OpContext& c) {
  c.builder().Assert(Scalar::Bool(false), "unreachable code was reached");
}

}  // namespace

void AddFuncOps(OpTable& table) {
  table.AddYield("func.return");
  table.Add("func.call", Call, {.role = Role::kNone, .callee = "callee"}).Expect({}, "callee");
  table.Add("func.call_indirect", CallIndirectly, kComputes).Expect({});
  table
      .Add("func.constant", TakeAddress,
           {.role = Role::kNone, .callee = "value", .takes_address = true})
      .Expect("-> any", "value");
  table.AddPrepared("cf.assert", PrepareAssert, {.role = Role::kNone, .asserts = true})
      .Expect("i1 ->", "msg");
  table.AddPrepared("cf.br", PrepareBranch, kTerminator).Expect("any... ->");
  table.AddPrepared("cf.cond_br", PrepareConditionalBranch, kTerminator).Expect("i1, any... ->");
  table
      .AddPrepared("cf.switch", PrepareSwitch,
                   {.role = Role::kNone, .is_terminator = true, .cases = "case_values"})
      .Expect("integer, any... ->", "case_values case_operand_segments");
  table.Add("builtin.unrealized_conversion_cast", CastUnrealized, kAliasingReshape).Expect({});
  table.Add("ub.poison", MakePoison, kGivesNoData).Expect("-> any", "value");
  table.Add("ub.unreachable", FaultIfReached, kTerminator).Expect("->");
  table.Add("util.unreachable", FaultIfReached, kTerminator).Expect("->", "message");
  table.Add("util.scf.unreachable", FaultIfReached, kGivesNoData).Expect("->", "message");
}

}  // namespace runir::dialects
