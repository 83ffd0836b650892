#include "src/tools/diff/dispatches.h"

#include <algorithm>

#include "src/analysis/graph.h"
#include "src/analysis/same_form.h"
#include "src/api/access.h"
#include "src/tools/compare/results.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

constexpr size_t kMostCallsKept = 256;  // Of one executable.
// Compiling tiled code takes about this long.
constexpr double kLeastSecondsToCompile = 0.03;

bool AreAllSame(const Findings& findings) {
  return std::ranges::all_of(findings, [](const Finding& finding) {
    return finding.track != nullptr && finding.outcome.kind == Outcome::Kind::kSame;
  });
}

bool HaveSameBytes(const std::vector<Tensor>& a, const std::vector<Tensor>& b) {
  return std::ranges::equal(a, b, HaveSameBits);
}

bool DoSameWork(const api::DispatchCall& a, const api::DispatchCall& b) {
  const auto bits = &prim::Scalar::bits;
  return a.code == b.code && std::ranges::equal(a.workload, b.workload, {}, bits, bits) &&
         std::ranges::equal(a.constants, b.constants, {}, bits, bits);
}

bool IsSameCall(const api::DispatchCall& a, const api::DispatchCall& b) {
  return DoSameWork(a, b) && a.unset_fill == b.unset_fill && a.bindings == b.bindings &&
         HaveSameBytes(a.before, b.before);
}

bool HaveSameOps(const Program& a, const Program& b) {
  return analysis::HaveSameForm(api::Access::ModuleOf(a).root().body().ops,
                                api::Access::ModuleOf(b).root().body().ops);
}

bool HasOpenExtents(const CallData& call) {
  return std::ranges::any_of(call.made_up_inputs, [&](int index) {
    const auto& shape = call.function.arguments[index].shape;
    return !shape || std::ranges::count(*shape, ValueInfo::kDynamic) > 0;
  });
}

}  // namespace

std::vector<api::DispatchCall> Dispatches::CallsOf(const std::string& name) const {
  const auto found = executables_.find(name);
  return found == executables_.end() ? std::vector<api::DispatchCall>() : found->second.calls;
}

void Dispatches::Forget() { *this = Dispatches(*settings_, *patience_); }

bool Dispatches::RecordRun(const TrialRun& run, Sample sample, const Findings& findings) {
  std::map<const ir::Function*, std::vector<api::DispatchCall>> kept;
  const Observation seen =
      run.With(api::RecordingHooks([&](const ir::Function& code, api::DispatchCall call) {
        std::vector<api::DispatchCall>& calls = kept[&code];
        const auto like = std::ranges::find_if(calls, std::bind_front(DoSameWork, std::cref(call)));
        if (like == calls.end() || sample == Sample::kAll) {
          if (calls.size() <= kMostCallsKept) calls.push_back(std::move(call));
        } else if (sample == Sample::kLast) {
          *like = std::move(call);
        }
      }));
  whole_seconds_ = std::max(whole_seconds_, seen.seconds);
  for (auto& [code, calls] : kept) {
    Executable& executable = executables_[std::string(analysis::ExecutableAround(*code->op))];
    executable.landmarks.Add(api::Access::FactsOf(run.version->program()), *code);
    if (!executable.good) executable.good = {{}, findings};
    for (api::DispatchCall& call : calls) {
      if (std::ranges::any_of(executable.calls, std::bind_front(IsSameCall, std::cref(call))))
        continue;
      executable.good->buffers.push_back(call.after);
      executable.calls.push_back(std::move(call));
    }
  }
  return seen.calls.size() >= run.observation().calls.size();
}

void Dispatches::Record(const Findings& findings) {
  Forget();
  is_recorded_ = true;
  for (const Finding& finding : findings) {
    const Baseline& baseline = finding.track->baseline();
    follows_tiles_ = follows_tiles_ || HasOpenExtents(baseline.data());
    follows_thresholds_ =
        follows_thresholds_ || (baseline.is_tiny() && !baseline.data().made_up_inputs.empty());
    is_tiny_ = is_tiny_ && baseline.is_tiny();
    Sample sample = Sample::kFirst;
    for (const TrialRun& run : baseline.Runs()) {
      if (!RecordRun(run, baseline.is_tiny() ? Sample::kAll : sample, findings))
        return executables_.clear();
      sample = sample == Sample::kFirst ? Sample::kLast : Sample::kFirst;
    }
  }
  std::erase_if(executables_,
                [](const auto& entry) { return entry.second.calls.size() > kMostCallsKept; });
}

bool Dispatches::NeedsOtherInputs(Executable& executable, const Program& program) const {
  if (!follows_tiles_ && !follows_thresholds_) return false;
  const made_up::Landmarks before = executable.landmarks;
  for (const ir::Function& function : api::Access::ModuleOf(program).functions()) {
    if (function.is_public) executable.landmarks.Add(api::Access::FactsOf(program), function);
  }
  return (follows_tiles_ && executable.landmarks.largest_tile > before.largest_tile) ||
         (follows_thresholds_ && executable.landmarks.thresholds != before.thresholds);
}

bool Dispatches::IsSlow(const Executable& executable, const Program& program) const {
  return !is_tiny_ && std::ranges::any_of(executable.calls, [&](const api::DispatchCall& call) {
    return IsSlowCode(api::ReplayerOf(program, call));
  });
}

Dispatches::Buffers Dispatches::Run(Executable& executable, const Program& program,
                                    double time_limit) const {
  const double interpreted = executable.interpreted_seconds;
  const bool may_compile =
      interpreted > kLeastSecondsToCompile * static_cast<double>(executable.calls.size()) &&
      executable.compiled_seconds < interpreted;
  const CallOptions options = WithTimeLimit(settings_->call_options, time_limit);
  const double start = CpuSeconds();
  Engine engine = Engine::kInterpreter;
  Buffers buffers;
  for (const api::DispatchCall& call : executable.calls) {
    const Function replayer = api::ReplayerOf(program, call);
    // Made-up data is followed from version to version only in the whole.
    if (!replayer.made_up_constants().empty()) FailUnsupported("the dispatch lacks data");
    if (may_compile) engine = FasterEngineOf(replayer);
    buffers.push_back(api::Replay(program, call, engine, options));
  }
  (engine == Engine::kJit ? executable.compiled_seconds : executable.interpreted_seconds) =
      CpuSeconds() - start;
  return buffers;
}

std::optional<Findings> Dispatches::Recall(const std::string& name,
                                           absl::FunctionRef<Program()> load) {
  const auto found = executables_.find(name);
  if (found == executables_.end()) return std::nullopt;
  Executable& executable = found->second;
  std::optional<Buffers> buffers = std::exchange(executable.buffers, std::nullopt);
  if (!is_recorded_) return std::nullopt;
  const Program program = load();
  if (buffers && HaveSameOps(program, *executable.program))
    return Judge(executable, program, *std::move(buffers));
  if (NeedsOtherInputs(executable, program)) {
    is_recorded_ = false;
    return std::nullopt;
  }
  const bool is_slow = IsSlow(executable, program);
  if (!is_slow || !executable.is_too_slow) {
    const double limit = is_slow ? patience_->seconds() : EndlessAfter(whole_seconds_);
    const absl::Status status = Attempt([&] { buffers = Run(executable, program, limit); });
    if (status.ok()) return Judge(executable, program, *std::move(buffers));
    // The whole program will say what is wrong.
    if (!is_slow || !absl::IsDeadlineExceeded(status)) return std::nullopt;
  }
  patience_->RunOut();
  executable.is_too_slow = true;
  return Findings{{.outcome = Outcome::Of(Outcome::Kind::kSkipped, kTooSlow)}};
}

std::optional<Findings> Dispatches::Judge(Executable& executable, const Program& program,
                                          Buffers buffers) {
  executable.program = program;
  executable.buffers = std::move(buffers);
  for (const std::optional<Judged>* judged : {&executable.good, &executable.bad}) {
    if (*judged && std::ranges::equal((*judged)->buffers, *executable.buffers, HaveSameBytes))
      return (*judged)->findings;
  }
  return std::nullopt;
}

void Dispatches::Remember(const std::string& name, const Findings& findings) {
  const bool is_good = AreAllSame(findings);
  Findings again = findings;
  if (is_good) {
    for (Finding& finding : again) finding.outcome = {Outcome::Kind::kSame};
    if (!is_recorded_) return Record(again);
  }
  const auto found = executables_.find(name);
  if (found == executables_.end()) return;
  Executable& executable = found->second;
  const auto differs = [](const Finding& each) { return each.outcome.judgement.differs(); };
  if (executable.buffers && (is_good || std::ranges::any_of(findings, differs)))
    (is_good ? executable.good : executable.bad) = {*executable.buffers, again};
}

}  // namespace runir::tools
