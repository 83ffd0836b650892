// Turns a while loop that only counts to a known bound into a for loop, which can then be raised.
// This is what a for loop is once it has been lowered to branches:
//
//   while i < 10, i = 4, a = a0           for t from 0 to 3, a = a0
//     yield i, a                            i = t * 2 + 4
//   do                             =>       yield f(i, a)
//     yield i + 2, f(i, a)
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/element_bits.h"
#include "src/plan/passes/passes.h"
#include "src/prim/range.h"

namespace runir::plan {
namespace {

struct Count {
  size_t parameter;
  int64_t first;
  int64_t step;
  int64_t trips;
};

const TraceOp* AppliedIn(const TraceBlock& block, ValueId id) {
  const auto found = std::ranges::find_if(block.ops, [&](const TraceOp& op) {
    return op.kind == TraceOp::Kind::kApply && op.results[0] == id;
  });
  return found == block.ops.end() ? nullptr : &*found;
}

class LoopCounter {
 public:
  explicit LoopCounter(Trace& trace) : trace_(trace) {}

  bool Run(TraceBlock& block) {
    bool changed = false;
    for (TraceOp& op : block.ops) {
      if (!op.control) continue;
      if (const std::optional<Count> count = FindCount(op)) {
        Convert(op, *count);
        changed = true;
      }
      changed |= Run(op.control->first);
      changed |= Run(op.control->second);
    }
    return changed;
  }

 private:
  std::optional<int64_t> Known(ValueId id) const {
    const TraceValue& value = trace_.values[trace_.Resolve(id)];
    if (!value.bits || value.type.is_float()) return std::nullopt;
    return SignExtend(*value.bits, value.type.bits);
  }

  // What each trip adds to parameter `k`, or 0 if that is no constant.
  int64_t StepOf(const TraceOp& loop, size_t k) const {
    const Control& control = *loop.control;
    const TraceOp* next = AppliedIn(control.second, control.second.yields[k]);
    if (next == nullptr || (next->op != ScalarOp::kAddI && next->op != ScalarOp::kSubI)) return 0;
    const int side = next->op == ScalarOp::kAddI && Known(next->operands[0]) ? 1 : 0;
    const auto* result = std::ranges::find(loop.results, next->operands[side]);
    const int64_t amount = Known(next->operands[1 - side]).value_or(0);
    if (result == loop.results.end() || amount == INT64_MIN ||
        control.first.yields[result - loop.results.begin()] != control.parameters[k]) {
      return 0;
    }
    return next->op == ScalarOp::kAddI ? amount : -amount;
  }

  std::optional<Count> FindCount(const TraceOp& loop) const {
    const Control& control = *loop.control;
    const auto is_pure = [](const TraceOp& op) { return op.kind == TraceOp::Kind::kApply; };
    const auto is_parameter = [&](ValueId id) {
      return std::ranges::count(control.parameters, id) > 0;
    };
    if (loop.kind != TraceOp::Kind::kWhile || !std::ranges::all_of(control.first.ops, is_pure) ||
        !std::ranges::all_of(control.first.yields, is_parameter)) {
      return std::nullopt;
    }
    const TraceOp* test = AppliedIn(control.first, control.condition);
    const bool is_negated = test && test->op == ScalarOp::kXor && Known(test->operands[1]) == -1;
    if (is_negated) test = AppliedIn(control.first, test->operands[0]);
    if (test == nullptr || !prim::IsComparison(test->op)) return std::nullopt;
    const int side = is_parameter(test->operands[0]) ? 0 : 1;
    if (!is_parameter(test->operands[side])) return std::nullopt;
    const size_t k =
        std::ranges::find(control.parameters, test->operands[side]) - control.parameters.begin();
    const std::optional<int64_t> first = Known(loop.operands[k]);
    const std::optional<int64_t> bound = Known(test->operands[1 - side]);
    const int64_t step = StepOf(loop, k);
    if (!first || !bound || step == 0) return std::nullopt;

    // Unless the counter wraps, the test can change only where the counter passes the bound.
    const ElementType type = trace_.values[control.parameters[k]].type;
    prim::Range range = prim::Range::Any(type);
    if (test->op == ScalarOp::kLtU) range.low = 0;
    if (*bound < range.low) return std::nullopt;
    const __int128_t reach = std::max<__int128_t>((__int128_t{*bound} - *first) / step, 0);
    for (const __int128_t trips : {__int128_t{0}, reach, reach + 1}) {
      const __int128_t counter = *first + trips * step;
      if (counter < range.low || counter > range.high || trips > INT64_MAX) break;
      uint64_t bits[] = {static_cast<uint64_t>(counter) & WidthMask(type.bits),
                         static_cast<uint64_t>(*bound) & WidthMask(type.bits)};
      if ((prim::Evaluate(test->op, kI1, type, bits[side], bits[1 - side]) != 0) == is_negated) {
        return Count{k, *first, step, static_cast<int64_t>(trips)};
      }
    }
    return std::nullopt;
  }

  ValueId Number(ElementType type, uint64_t bits) {
    return trace_.Add({.type = type, .bits = bits & WidthMask(type.bits)});
  }

  void Substitute(TraceBlock& block, ValueId from, ValueId to) {
    const auto replace = [&](ValueId& id, bool = true) {
      if (trace_.Resolve(id) == from) id = to;
    };
    for (ValueId& id : block.yields) replace(id);
    for (TraceOp& op : block.ops) {
      for (ValueId& id : op.operands) replace(id);
      if (op.kind == TraceOp::Kind::kNest) ForEachRead(trace_.nests[op.detail], replace);
      if (!op.control) continue;
      replace(op.control->condition);
      Substitute(op.control->first, from, to);
      Substitute(op.control->second, from, to);
    }
  }

  void Convert(TraceOp& loop, const Count& count) {
    Control& control = *loop.control;
    const ValueId parameter = control.parameters[count.parameter];
    const ElementType type = trace_.values[parameter].type;
    std::vector<TraceOp> ops;
    const auto apply = [&](ScalarOp op, ElementType result, TraceOp::Ids operands) {
      const ValueId id = trace_.Add({result});
      ops.push_back({TraceOp::Kind::kApply, std::move(operands), {id}, loop.origin, -1, op});
      return id;
    };
    ValueId counter = control.counter = trace_.Add({kI64});
    if (count.step != 1)
      counter = apply(ScalarOp::kMulI, kI64, {counter, Number(kI64, count.step)});
    if (count.first != 0) {
      counter = apply(ScalarOp::kAddI, kI64, {counter, Number(kI64, count.first)});
    }
    if (type != kI64) counter = apply(ScalarOp::kTruncI, type, {counter});

    // A while's results stand both for what its body starts from, and for what it ends with.
    for (size_t i = 0; i < loop.results.size(); ++i) {
      ValueId last = control.first.yields[i];
      if (last == parameter) {
        Substitute(control.second, loop.results[i], counter);
        last = Number(type, count.first + static_cast<uint64_t>(count.trips) * count.step);
      }
      trace_.values[loop.results[i]].replacement = last;
    }
    std::ranges::move(control.second.ops, std::back_inserter(ops));
    control.second.ops = std::move(ops);
    control.second.yields.erase(control.second.yields.begin() + count.parameter);
    control.parameters.erase(control.parameters.begin() + count.parameter);
    loop.operands.erase(loop.operands.begin() + count.parameter);
    loop.results.clear();
    control.first = {};
    control.condition = Number(kI64, count.trips);
    loop.kind = TraceOp::Kind::kFor;
  }

  Trace& trace_;
};

}  // namespace

void CountLoops(Trace& trace) {
  if (LoopCounter(trace).Run(trace.body)) RemoveDeadCode(trace);
}

}  // namespace runir::plan
