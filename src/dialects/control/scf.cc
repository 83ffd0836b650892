#include <algorithm>
#include <set>

#include "src/dialects/control/loops.h"
#include "src/dialects/dialects.h"
#include "src/dialects/slices.h"

namespace runir::dialects {
namespace {

constexpr OpFacts kListsInsertions = {
    .role = Role::kNone, .is_terminator = true, .yields_nested_operands = true};

Handler PrepareFor(const ir::Op& op) {
  return [is_unsigned = OptionalFlag(op, "unsignedCmp")](OpContext& c) {
    const LoopRange range = {c.scalar(0), c.scalar(1), c.scalar(2), is_unsigned};
    c.SetResults(RunLoops(c, {&range, 1}, c.TakeFrom(3), [&](Scalars counters, Values carried) {
      return RunLoopBody(c, counters, std::move(carried));
    }));
  };
}

void RunWhile(OpContext& c) {
  c.SetResults(c.While(
      c.TakeFrom(0),
      [&](Values carried) {
        Values values = c.RunRegion(0, std::move(carried));
        if (values.empty()) FailInvalid("the first region must end with scf.condition");
        Scalar condition = values.front().scalar();
        values.erase(values.begin());
        return std::pair(std::move(condition), std::move(values));
      },
      [&](Values forwarded) { return c.RunRegion(1, std::move(forwarded)); }));
}

// The default region comes first.
Values RunCases(OpContext& c, const Scalar& value, const Dims& cases, size_t first) {
  while (value.known() && first < cases.size() && cases[first] != value.AsInt()) ++first;
  if (first == cases.size()) return c.RunRegion(0);
  return c.Branch(
      Eq(value, cases[first]), [&] { return c.RunRegion(first + 1); },
      [&] { return RunCases(c, value, cases, first + 1); });
}

Handler PrepareIndexSwitch(const ir::Op& op) {
  constexpr size_t kMaxCases = 2048;  // Each takes native stack while it is recorded.
  const Dims cases = OptionalInts(op, "cases");
  if (cases.size() > kMaxCases) FailUnsupported("a switch may have at most {} cases", kMaxCases);
  if (op.regions.size() != cases.size() + 1) {
    FailInvalid("{} cases and a default need as many regions, not {}", cases.size(),
                op.regions.size());
  }
  if (std::set(cases.begin(), cases.end()).size() != cases.size()) FailInvalid("a case repeats");
  return [cases](OpContext& c) { c.SetResults(RunCases(c, c.scalar(0), cases, 0)); };
}

std::vector<LoopRange> ZipRanges(Scalars lower, Scalars upper, Scalars steps, bool is_unsigned) {
  if (lower.size() != upper.size() || steps.size() != upper.size()) {
    FailInvalid("each loop needs two bounds and a step");
  }
  std::vector<LoopRange> ranges;
  for (size_t i = 0; i < upper.size(); ++i)
    ranges.push_back({lower[i], upper[i], steps[i], is_unsigned});
  return ranges;
}

// From the first operands: `rank` lower bounds, then as many upper bounds and steps.
std::vector<LoopRange> LeadingRanges(const OpContext& c, int rank) {
  return ZipRanges(ScalarOperands(c, 0, rank), ScalarOperands(c, rank, rank),
                   ScalarOperands(c, 2 * rank, rank), OptionalFlag(c.op(), "unsignedCmp"));
}

void CheckParallel(const ir::Op& op) {
  const size_t count = op.results.size();
  if (op.operands.size() != 3 * op.body().arguments.size() + count) {
    FailInvalid("each loop needs two bounds and a step, and each result an initial value");
  }
  const ir::Op& reduce = op.body().terminator();
  if (reduce.operands.size() != count || reduce.regions.size() != count) {
    FailInvalid("scf.reduce needs an operand and a region for each of {} results", count);
  }
}

void RunParallel(OpContext& c) {
  const int rank = c.op().body().arguments.size();
  const std::vector<LoopRange> ranges = LeadingRanges(c, rank);
  c.SetResults(RunLoops(c, ranges, c.TakeFrom(3 * rank), [&](Scalars counters, Values totals) {
    Values parts = RunLoopBody(c, counters, {});
    for (size_t i = 0; i < totals.size(); ++i) {
      Values total = c.RunTerminatorRegion(i, {std::move(totals[i]), std::move(parts[i])});
      if (total.size() != 1) FailInvalid("a reduction must return one value");
      totals[i] = std::move(total.front());
    }
    return totals;
  }));
}

// LLVM 13 and 14's forerunner of scf.forall. Its body takes the counters, the inputs and the
// outputs, and yields the outputs that are tensors.
void RunTiledLoop(OpContext& c) {
  const int rank = c.op().segment(0).size();
  const int first_output = 3 * rank + c.op().segment(3).size();
  const auto is_carried = [&](int operand) {
    return operand >= first_output && c.op().operand(operand).type.is(ir::TypeKind::kTensor);
  };
  Values inits;
  for (int i = first_output; i < c.operand_count(); ++i) {
    if (is_carried(i)) inits.push_back(c.Take(i));
  }
  const size_t count = inits.size();
  c.SetResults(
      RunLoops(c, LeadingRanges(c, rank), std::move(inits), [&](Scalars counters, Values carried) {
        Values arguments;
        auto next = carried.begin();
        for (int i = 3 * rank; i < c.operand_count(); ++i) {
          arguments.push_back(is_carried(i) ? std::move(*next++) : Value(c.operand(i)));
        }
        Values yielded = RunLoopBody(c, counters, std::move(arguments));
        if (yielded.size() != count) FailInvalid("the body must yield a tensor for each result");
        return yielded;
      }));
}

// Its trips run in order. Each gives the operands of its parallel_insert_slices.
class Forall {
 public:
  explicit Forall(const ir::Op& op)
      : lower_(op.attribute("staticLowerBound").AsInts()),
        upper_(op.attribute("staticUpperBound").AsInts()),
        steps_(op.attribute("staticStep").AsInts()) {
    const ir::Op& terminator = op.body().terminator();
    if (terminator.name != "scf.forall.in_parallel" || !terminator.operands.empty()) {
      FailInvalid("scf.forall must end with scf.forall.in_parallel");
    }
    if (terminator.region().empty()) return;
    for (const ir::Op* insert : terminator.body().ops) {
      if (insert->name != "tensor.parallel_insert_slice" || !insert->regions.empty()) {
        FailUnsupported("'{}' is not supported in scf.forall.in_parallel", insert->name);
      }
      const ir::Value& target = insert->operand(1);
      const int output = target.index - std::ssize(upper_);
      if (target.block != &op.body() || output < 0 || output >= std::ssize(op.results)) {
        FailInvalid("a parallel insertion must go into one of the shared outputs");
      }
      CheckSliceOf<1>(*insert);
      inserts_.push_back({SliceSpec(*insert), output, static_cast<int>(insert->operands.size())});
    }
  }

  void operator()(OpContext& c) const {
    const int bound_count = c.operand_count() - c.result_count();
    const ScalarList dynamic = ScalarOperands(c, 0, bound_count);
    Scalars rest = dynamic;
    const ScalarList lower = MixedScalars(lower_, rest);
    const ScalarList upper = MixedScalars(upper_, rest);
    const ScalarList steps = MixedScalars(steps_, rest);
    if (!rest.empty()) FailInvalid("there are more operands than dynamic bounds and results");
    c.SetResults(RunLoops(c, ZipRanges(lower, upper, steps, false), c.TakeFrom(bound_count),
                          [&](Scalars counters, Values outputs) {
                            return RunTrip(c, counters, std::move(outputs));
                          }));
  }

 private:
  struct Insert {
    SliceSpec slice;
    int output;
    int operand_count;
  };

  Values RunTrip(OpContext& c, Scalars counters, Values outputs) const {
    Values operands = RunLoopBody(c, counters, outputs);
    // Only `outputs` may refer to a target, or each insertion would copy it.
    size_t at = 0;
    for (const Insert& insert : inserts_) {
      operands[at + 1] = {};
      at += insert.operand_count;
    }
    at = 0;
    for (const Insert& insert : inserts_) {
      ScalarList dynamic;
      for (int i = 2; i < insert.operand_count; ++i) dynamic.push_back(operands[at + i].scalar());
      Value& output = outputs[insert.output];
      output = InsertSlice(c.builder(), std::move(output).TakeTensor(),
                           insert.slice.Resolve(c.builder(), dynamic),
                           std::move(operands[at]).TakeTensor());
      at += insert.operand_count;
    }
    return outputs;
  }

  Dims lower_;
  Dims upper_;
  Dims steps_;
  std::vector<Insert> inserts_;
};

void RunIf(OpContext& c) { RunIfElse(c, c.scalar(0)); }

void FailMisplaced(OpContext&) { FailInvalid("this op belongs in scf.forall.in_parallel"); }

}  // namespace

void AddScfOps(OpTable& table) {
  for (const char* name : {"scf.yield", "scf.condition", "scf.reduce", "scf.reduce.return"}) {
    table.AddYield(name);
  }
  table.AddPrepared("scf.for", PrepareFor, kCountedLoop)
      .Expect("integer<T>, integer<T>, integer<T>, any... -> any...", "unsignedCmp");
  table.Add("linalg.tiled_loop", RunTiledLoop, kCountedLoop).Expect({});
  table.Add("scf.while", RunWhile, {.role = Role::kNone, .aliases = true, .ties = Ties::kValues})
      .Expect({});
  table.Add("scf.if", RunIf, kRunsOnce).Expect("i1 -> any...");
  OpFacts switches = kRunsOnce;
  switches.cases = "cases";
  table.AddPrepared("scf.index_switch", PrepareIndexSwitch, switches)
      .Expect("index -> any...", "cases");
  table.Add("scf.execute_region", RunBodyOnce, kRunsOnce).Expect("-> any...");
  table.Add("scf.parallel", RunParallel, kYieldsResults).Expect({}, "unsignedCmp", CheckParallel);
  table
      .AddPrepared("scf.forall", [](const ir::Op& op) { return Forall(op); },
                   {.role = Role::kNone, .ties = Ties::kLoop})
      .Expect("index..., tensor... -> tensor...", "staticLowerBound staticUpperBound staticStep");
  table.Add("scf.forall.in_parallel", nullptr, kListsInsertions).Expect("->");
  table.Add("tensor.parallel_insert_slice", FailMisplaced, kJoins)
      .Expect({}, SliceSpec::kAttributes);
}

}  // namespace runir::dialects
