#include "src/tools/golden/checked_run.h"

#include "src/api/access.h"
#include "src/tools/compare/unset_reader.h"
#include "src/tools/invocation.h"

namespace runir::tools {

TrialRun RunCalls(std::span<const Invocation> calls, const CallOptions& options) {
  const auto version = std::make_shared<FunctionVersion>(calls.back().function, options);
  return {version,
          std::make_shared<Trial>(Trial::Of(calls)),
          {.engine = version->program().engine(),
           .unset_fill = prim::UnsetFill::kHigh,
           .echoes = true}};
}

const std::vector<Tensor>& ResultsOf(const TrialRun& run, const Invocation& last) {
  const Observation& seen = run.observation();
  if (seen.calls.empty()) {
    if (absl::IsAborted(seen.end)) RequireSetMemory(run);
    Check(MentionMadeUpInputs(last, seen.end));
  }
  return seen.calls.front().effects.results;
}

void RequireSetMemory(const TrialRun& run) {
  const Judgement judgement = JudgeUnsetMemory(run.On(Engine::kJit));
  if (!judgement.differs()) return;
  const ir::Op* reader = FindUnsetReader(judgement);
  Check(api::LocatedStatus(absl::StatusCode::kAborted,
                           &api::Access::ModuleOf(run.version->program()).source(),
                           reader != nullptr ? reader->origin() : Origin(), judgement.reason));
}

void RequireSetMemoryOfRightRun(const TrialRun& run) {
  const TrialRun fast = run.On(Engine::kJit);
  if (!AreIdentical(fast, fast.WithOtherFill())) RequireSetMemory(run);
}

}  // namespace runir::tools
