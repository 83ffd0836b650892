#include "src/tools/diff/reproducer.h"

#include <algorithm>
#include <map>

#include "runir/reduce.h"
#include "runir/words.h"
#include "src/analysis/graph.h"
#include "src/api/spelling.h"
#include "src/tools/extract/module_text.h"
#include "src/tools/golden/manifest.h"
#include "src/tools/golden/recipes.h"
#include "src/tools/invocation.h"
#include "src/tools/reduce/candidate.h"
#include "src/tools/reduce/symptom.h"
#include "src/tools/staged_folder.h"

namespace runir::tools {
namespace {

constexpr char kBeforeForm[] = "before.mlir";
constexpr char kAfterForm[] = "after.mlir";
constexpr char kWholeProgram[] = "the whole program";
constexpr size_t kMostCallsTried = 8;

// A case is tested at its own tolerance, and without the log's parameters.
ToolOptions SettingsForCase(const DiffOptions& settings) {
  return {OptionsForCut(settings.options), settings.call_options};
}

std::string WithHost(const TrialRun& run, std::string_view executable,
                     const api::DispatchHost& host) {
  const auto is_kept = [&](const ir::Op& op) {
    return op.symbol() == executable || api::DispatchHost::Needs(op);
  };
  return PrintModule(run.version->function(), {is_kept, host.text});
}

class CaseWriter {
 public:
  CaseWriter(const Divergence& divergence, const DiffOptions& settings)
      : divergence_(divergence),
        good_(divergence.good),
        bad_(divergence.bad),
        settings_(settings) {}

  // Gives the name of the dispatch that the case holds, or nothing if no call fails alone.
  std::string TryDispatches(std::span<const api::DispatchCall> known) {
    const std::vector<std::string_view> changed = divergence_.ChangedExecutables();
    if (changed.empty()) return "";
    std::map<std::string_view, std::vector<api::DispatchCall>> calls;
    good_.With(api::RecordingHooks([&](const ir::Function& code, api::DispatchCall call) {
      const std::string_view name = analysis::ExecutableAround(*code.op);
      // The LLVM dialect does not say what its bindings hold.
      if (std::ranges::count(changed, name) > 0 && !call.subspans.empty() &&
          calls[name].size() < kMostCallsTried)
        calls[name].push_back(std::move(call));
    }));
    for (const std::string_view name : changed) {
      std::ranges::copy(known, std::back_inserter(calls[name]));
      for (const api::DispatchCall& call : calls[name]) {
        if (Try([&] { TryCall(name, call); }).ok()) return call.code;
      }
    }
    return "";
  }

  void TryWhole(const ModuleEdits& edits) {
    const Observation& seen = good_.observation();
    Keep({.form = {kAfterForm, PrintModule(bad_.version->function(), edits)},
          .reference = {{kBeforeForm, PrintModule(good_.version->function(), edits)}},
          .function = FunctionOfBoth(),
          .inputs = seen.calls.empty() ? good_.trial->inputs : seen.calls[0].arguments});
  }

  // A fault does not rest on the values of made-up weights, so their recipes will do. They spare
  // writing a model's weights out, and reading them back.
  bool TryWithoutWeights() {
    const Observation& seen = bad_.observation();
    return seen.calls.empty() && !good_.version->function().made_up_constants().empty() &&
           settings_.options.parameter_files.empty() &&
           Try([&] { TryWhole({.writes_weights = false}); }).ok() &&
           reduce::Symptom{seen.end}.IsShownBy(symptom_.status);
  }

  StagedFolder& draft() { return *draft_; }

 private:
  // With no name, each form runs its default function.
  std::string FunctionOfBoth() const {
    const std::string& name = good_.version->info().name;
    return name == bad_.version->info().name ? name : "";
  }

  void TryCall(std::string_view executable, const api::DispatchCall& call) {
    const auto functions = divergence_.good_module().functions();
    const auto code = std::ranges::find_if(functions, [&](const ir::Function& function) {
      return function.name == call.code && analysis::ExecutableAround(*function.op) == executable;
    });
    if (code == functions.end()) FailInvalid("it is another executable's");
    const ir::Function& model = good_.version->graph();
    const auto host = api::DispatchHost::Of(call, *code, model, api::FunctionKeywordLike(&model));
    Keep({.form = {kAfterForm, WithHost(bad_, executable, host)},
          .reference = {{kBeforeForm, WithHost(good_, executable, host)}},
          .function = host.function,
          .inputs = host.inputs});
  }

  // Throws unless the one form passes and the other fails.
  void Keep(reduce::Candidate candidate) {
    candidate.answers =
        reduce::OwnAnswers({*candidate.reference, {}, candidate.function, candidate.inputs},
                           Engine::kInterpreter, settings_);
    if (!candidate.answers) FailInvalid("the last good version gives no results to expect");
    candidate.answers->source = RecordedSource(Engine::kInterpreter, kBeforeForm);
    draft_ = std::make_unique<StagedFolder>(settings_.extract_to);
    reduce::WriteCandidate(draft_->path(), candidate);
    if (const FunctionVersion& before = *candidate.answers->run.version;
        !before.function().made_up_constants().empty()) {
      WriteRecipes(draft_->path(), before.program());
    }
    const ToolOptions alone = SettingsForCase(settings_);
    Check(reduce::Symptom::Of(*draft_ / kBeforeForm, alone).status);
    symptom_ = reduce::Symptom::Of(*draft_ / kAfterForm, alone);
    const absl::Status& failure = symptom_.status;
    if (failure.ok()) {
      FailInvalid(
          "the difference does not show in the results of one call, within the tolerance of a "
          "test");
    }
    // It must fail as it did in the log, and not because it was put together or called wrongly.
    if (!symptom_.is_mismatch() && !absl::IsAborted(failure) &&
        !reduce::Symptom{bad_.observation().end}.IsShownBy(failure)) {
      Check(failure);
    }
  }

  const Divergence& divergence_;
  const TrialRun& good_;
  const TrialRun& bad_;
  const DiffOptions& settings_;
  std::unique_ptr<StagedFolder> draft_;
  reduce::Symptom symptom_;  // Of its after.mlir.
};

}  // namespace

std::string WriteReproducer(const Divergence& divergence, std::span<const api::DispatchCall> calls,
                            const DiffOptions& settings) {
  CaseWriter writer(divergence, settings);
  if (const std::string dispatch = writer.TryDispatches(calls); !dispatch.empty()) {
    writer.draft().Commit({});
    return fmt::format("one call of the dispatch @{}", dispatch);
  }
  // Cutting a model at a fault takes a run of it for each value, which is for `reduce` to spend.
  if (writer.TryWithoutWeights()) {
    writer.draft().Commit({});
    return kWholeProgram;
  }
  writer.TryWhole({});
  StagedFolder smaller(settings.extract_to);
  const absl::StatusOr<Reduction> reduction =
      ReduceCase(writer.draft() / kAfterForm, smaller.path(), {SettingsForCase(settings)});
  const bool is_cut =
      reduction.ok() && !reduction->reference.empty() && reduction->ops < reduction->original_ops;
  (is_cut ? smaller : writer.draft()).Commit({});
  return is_cut ? fmt::format("{} of the function's {}", reduction->ops,
                              Counted(reduction->original_ops, "op"))
                : kWholeProgram;
}

}  // namespace runir::tools
