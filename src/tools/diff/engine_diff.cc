// The interpreter against the JIT.
#include <algorithm>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/graph.h"
#include "src/api/access.h"
#include "src/api/watcher.h"
#include "src/tools/compare/baseline.h"
#include "src/tools/graph.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

// The ops that run outside all loops and branches, by their lines.
std::map<int64_t, const ir::Op*> StraightOps(const analysis::ModuleFacts& facts,
                                             const ir::Function& entry) {
  const std::vector<const ir::Function*> reached = analysis::FunctionsReached(facts, entry);
  const auto is_straight = [](const ir::Op& op) {
    return analysis::IsTopLevel(op) && op.parent->parent->blocks.size() == 1;
  };
  absl::flat_hash_set<const ir::Function*> guarded;
  for (const ir::Function* caller : reached) {
    ir::Walk(*caller->op, [&](const ir::Op& op) {
      const ir::Function* callee = facts.FunctionNamedBy(op);
      if (callee == nullptr || (is_straight(op) && facts.CalleeOf(op) != nullptr)) return;
      for (const ir::Function* inner : analysis::FunctionsReached(facts, *callee))
        guarded.insert(inner);
    });
  }
  std::map<int64_t, const ir::Op*> ops;
  for (const ir::Function* function : reached) {
    if (guarded.contains(function)) continue;
    for (const ir::Op* op : function->body->entry().ops) {
      if (is_straight(*op) && op->begin >= 0)
        ops[facts.module().source().Locate(op->begin).line] = op;
    }
  }
  return ops;
}

// For the last op of each step, by its offset, that step. Its result is what the kernel stores, so
// keeping it leaves the fusion as it was.
std::map<int64_t, int> KernelOutputs(const ReadyCall& ready,
                                     const std::vector<PlanInfo::Step>& steps) {
  const std::map<int64_t, const ir::Op*> ops =
      StraightOps(api::Access::FactsOf(ready.program), GraphOf(ready.program, ready.call.function));
  std::map<int64_t, int> outputs;
  for (int index = 0; index < std::ssize(steps); ++index) {
    if (steps[index].lines.empty()) continue;
    const auto after = ops.upper_bound(steps[index].lines.back());
    if (after == ops.begin()) continue;
    const auto [entry, is_new] = outputs.try_emplace(std::prev(after)->second->offset, index);
    // A loop is named as a whole.
    if (!is_new && steps[index].depth == 0) entry->second = index;
  }
  return outputs;
}

std::vector<api::Probe> Probe(const ReadyCall& ready, const std::map<int64_t, int>& outputs,
                              const DiffOptions& settings) {
  std::vector<api::Probe> probes;
  Take(api::CallProbed(
      ready.call.function, ready.call.inputs, settings.call_options,
      [&outputs](const ir::Op& op) { return outputs.contains(op.offset); }, probes));
  return probes;
}

std::optional<WrongKernel> FindKernel(const ReadyCall& compiled, const ReadyCall& interpreted,
                                      const std::vector<PlanInfo>& plans, double share,
                                      const DiffOptions& settings) {
  std::vector<PlanInfo::Step> steps;
  for (const PlanInfo& plan : plans)
    steps.insert(steps.end(), plan.steps.begin(), plan.steps.end());
  const std::map<int64_t, int> outputs = KernelOutputs(compiled, steps);
  const std::vector<api::Probe> actual = Probe(compiled, outputs, settings);
  const std::vector<api::Probe> expected = Probe(interpreted, outputs, settings);
  for (size_t index = 0; index < std::min(actual.size(), expected.size()); ++index) {
    const Tensor& wanted = expected[index].tensor;
    const Comparison comparison =
        Compare(actual[index].tensor, wanted, ScaledTolerance(wanted, share, settings.tolerance));
    if (comparison.matches) continue;
    const api::Probe& probe = actual[index];
    const int step = outputs.at(probe.op->offset);
    return WrongKernel{step, steps[step],
                       PlaceOf(api::Access::ModuleOf(compiled.program), *probe.op, probe.value),
                       comparison.explanation};
  }
  return std::nullopt;
}

Diff CompareEngines(const Subject& subject, const DiffOptions& settings) {
  DiffOptions on_interpreter = settings;
  on_interpreter.options.engine = Engine::kInterpreter;
  DiffOptions on_jit = settings;
  on_jit.options.engine = Engine::kJit;
  if (Load(subject, on_jit).engine() != Engine::kJit) FailInvalid("this CPU cannot run the JIT");

  const Baseline baseline(subject, settings.requests.back().function, {}, on_interpreter);
  const std::string& name = baseline.info().name;
  const ReadyCall ready = baseline.Prepare(subject, name, Engine::kJit);
  const DumpInfo dump = subject.document.dumps()[ready.program.dump() - 1];
  Diff diff = {Diff::Kind::kEngines};
  diff.calls = {baseline.data()};
  diff.verdicts = {{1, "interp", dump, Verdict::Status::kSame, /*is_reference=*/true},
                   {2, "jit", dump, Verdict::Status::kDiffers}};
  Verdict& verdict = diff.verdicts.back();

  Baseline::Judgement judgement;
  const absl::Status status =
      Attempt([&] { judgement = baseline.Judge(baseline.info(), ready.Run(on_jit)); });
  if (!absl::IsAborted(status)) Check(status);
  if (status.ok()) verdict.error = judgement.error;
  if (status.ok() && !judgement.differs()) {
    verdict.status = Verdict::Status::kSame;
    diff.shows_nothing = baseline.weakness();
    if (diff.shows_nothing.empty()) return diff;
    for (Verdict& each : diff.verdicts) {
      each = {each.number, each.file, dump, Verdict::Status::kSkipped, false, diff.shows_nothing};
    }
    return diff;
  }

  diff.first_difference = 2;
  diff.last_good = 1;
  verdict.reason = status.ok() ? judgement.Describe() : std::string(status.message());
  verdict.mismatches = judgement.mismatches;
  if (!status.ok()) return diff;
  const absl::Status search = Attempt([&] {
    diff.kernel =
        FindKernel(baseline.Prepare(subject, name, Engine::kJit), baseline.Prepare(subject, name),
                   Take(ready.call.function.DescribePlans()), baseline.share(), settings);
  });
  if (!diff.kernel) {
    diff.caveats.push_back(
        "The kernel could not be found: " +
        (search.ok() ? "each agrees when its output is kept" : std::string(search.message())));
  }
  return diff;
}

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<Diff> DiffEngines(const Document& document, const DiffOptions& options) {
  return tools::Attempt([&] {
    return tools::CompareEngines({document, options.options.dump}, tools::WithPool(options));
  });
}

}  // namespace runir
