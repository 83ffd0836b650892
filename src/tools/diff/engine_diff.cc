// The interpreter against the JIT.
#include <algorithm>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/graph.h"
#include "src/api/access.h"
#include "src/api/watcher.h"
#include "src/tools/compare/op_census.h"
#include "src/tools/compare/yardstick.h"
#include "src/tools/diff/conclusion.h"
#include "src/tools/diff/explain.h"
#include "src/tools/diff/subjects.h"
#include "src/tools/diff/weights.h"
#include "src/tools/graph.h"
#include "src/tools/invocation.h"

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
std::map<int64_t, int> KernelOutputs(const FunctionVersion& version,
                                     const std::vector<PlanInfo::Step>& steps) {
  const std::map<int64_t, const ir::Op*> ops =
      StraightOps(api::Access::FactsOf(version.program()), version.graph());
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

// The same function with the same weights, in a program of its own on `engine`.
Function LoadOn(Engine engine, const WeightedVersion& weighted, const Trial& trial,
                const DiffOptions& settings) {
  const Program& original = weighted.version->program();
  Options options = OptionsOf(original);
  options.engine = engine;
  const Program program = Take(api::Access::Reload(original, options));
  for (const made_up::HeldWeight& held : weighted.weights)
    api::Access::DataMakerOf(program).Assign({{held.op, held.data}});
  for (const Trial::EarlierCall& call : trial.earlier_calls) {
    Take(Take(program.GetFunction(call.function)).Call(call.inputs, settings.call_options));
  }
  return Take(program.GetFunction(weighted.version->info().name));
}

std::optional<WrongKernel> FindKernel(const WeightedVersion& weighted, const Trial& trial,
                                      const DiffOptions& settings) {
  const FunctionVersion& version = *weighted.version;
  const Function planned = LoadOn(Engine::kJit, weighted, trial, settings);
  Take(planned.Call(trial.inputs, settings.call_options));
  std::vector<PlanInfo::Step> steps;
  for (const PlanInfo& plan : Take(planned.DescribePlans()))
    steps.insert(steps.end(), plan.steps.begin(), plan.steps.end());
  const std::map<int64_t, int> outputs = KernelOutputs(version, steps);
  const auto probe_on = [&](Engine engine) {
    std::vector<api::Probe> probes;
    Take(api::CallProbed(
        LoadOn(engine, weighted, trial, settings), trial.inputs, settings.call_options,
        [&outputs](const ir::Op& op) { return outputs.contains(op.offset); }, probes));
    return probes;
  };
  const std::vector<api::Probe> actual = probe_on(Engine::kJit);
  const std::vector<api::Probe> expected = probe_on(Engine::kInterpreter);
  const double share = AssumedShare(version.function());
  for (size_t index = 0; index < std::min(actual.size(), expected.size()); ++index) {
    const Tensor& wanted = expected[index].tensor;
    Tolerance tolerance = Yardstick(wanted).At(share);
    if (settings.tolerance) tolerance = settings.tolerance(wanted.type(), tolerance);
    const Comparison comparison = Compare(actual[index].tensor, wanted, tolerance);
    if (comparison.matches) continue;
    const api::Probe& probe = actual[index];
    const int step = outputs.at(probe.op->offset);
    return WrongKernel{step, steps[step],
                       PlaceOf(api::Access::ModuleOf(version.program()), *probe.op, probe.value),
                       comparison.explanation};
  }
  return std::nullopt;
}

void ExplainEngines(const WeightedVersion& weighted, const Judgement& judgement,
                    const DiffOptions& settings, Diff& diff) {
  Summarise({{.outcome = {Outcome::Kind::kDiffers, judgement}}},
            diff.verdicts[*diff.first_difference - 1]);
  if (judgement.mismatches.empty()) return Explain(judgement, std::nullopt, settings, diff);
  const absl::Status search =
      Try([&] { diff.kernel = FindKernel(weighted, *judgement.bad.trial, settings); });
  if (diff.kernel) return;
  diff.caveats.push_back("The kernel could not be found: " +
                         (search.ok() ? "each agrees when its output is kept" : Message(search)));
}

Diff CompareEngines(const Document& document, const DiffOptions& settings) {
  Options options = OptionsForDump(settings.options.dump, settings);
  options.engine = Engine::kJit;
  const Program program = Take(Program::Load(document, options));
  if (program.engine() != Engine::kJit) FailInvalid("this CPU cannot run the JIT");
  const WeightedVersion weighted =
      WithOwnWeights(Take(program.GetFunction(settings.requests.back().function)), settings);
  Patience patience;
  Baseline baseline(weighted.version, settings, patience, Engine::kInterpreter);
  for (const std::string& note : baseline.notes()) Note(settings.options, note);

  const DumpInfo dump = document.dumps()[program.dump() - 1];
  Diff diff = {Diff::Kind::kEngines, {{1, "interp", dump}, {2, "jit", dump}}, {baseline.data()}};
  if (baseline.flaw().differs()) {
    diff.first_difference = 1;
    diff.verdicts.back().reason = "there is nothing to compare it with";
    ExplainEngines(weighted, baseline.flaw(), settings, diff);
    return diff;
  }
  const Judgement judgement = baseline.Judge(weighted.version, Engine::kJit);
  if (!judgement.differs() && !baseline.weakness().empty()) {
    diff.shows_nothing = baseline.weakness();
    for (Verdict& verdict : diff.verdicts) verdict.reason = diff.shows_nothing;
    return diff;
  }
  for (Verdict& verdict : diff.verdicts) verdict.status = Verdict::Status::kSame;
  diff.verdicts.front().is_reference = true;
  if (judgement.fault.ok()) diff.verdicts.back().error = judgement.error;
  if (!judgement.differs()) return diff;
  diff.first_difference = 2;
  diff.last_good = 1;
  ExplainEngines(weighted, judgement, settings, diff);
  return diff;
}

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<Diff> DiffEngines(const Document& document, const DiffOptions& options) {
  return tools::Attempt([&] { return tools::CompareEngines(document, tools::WithPool(options)); });
}

}  // namespace runir
