#include "src/tools/compare/baseline.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "runir/errors.h"
#include "runir/tensor_io.h"
#include "runtime/float_format.h"
#include "src/analysis/graph.h"
#include "src/api/access.h"
#include "src/api/compiled_function.h"
#include "src/tools/compare/op_census.h"
#include "src/tools/compare/results.h"
#include "src/tools/compare/yardstick.h"
#include "src/tools/invocation.h"

namespace runir::tools {
namespace {

using prim::UnsetFill;

// A small function gets enough calls to wrap a ring buffer, and its further rounds are judged as
// finely as the first.
constexpr int64_t kMostValuesOfSmall = 2000;
constexpr int64_t kMostElementsOfSmall = 1 << 14;
constexpr int kCallsOfSmallWithState = 20;
constexpr int64_t kMostValuesOfTiny = 150;
constexpr int64_t kMostElementsOfTiny = 1 << 9;
// A result such as a class's number may be the same for two inputs by chance.
constexpr int kOtherSeedsTried = 4;
// A probe may reach a loop's bound, and must not turn a moment's work into an hour's.
constexpr double kLeastProbeSeconds = 1;
constexpr double kProbeSlowdown = 50;
// Once a version has never ended, the later ones that take this much longer are not waited for.
constexpr double kLeastPatientSeconds = 1;
constexpr double kPatientSlowdown = 20;
// One for each way in which weights may correspond.
constexpr size_t kMostDifferencesKept = 4;

double ProbeTimeLimit(const TrialRun& first) {
  return kLeastProbeSeconds + kProbeSlowdown * first.observation().seconds;
}

// Integers at the edges of one width overflow in another.
bool HaveSameIntegerWidths(const FunctionInfo& a, const FunctionInfo& b) {
  for (size_t index = 0; index < std::min(a.arguments.size(), b.arguments.size()); ++index) {
    const ElementType first = a.arguments[index].element_type.value_or(kF32);
    const ElementType second = b.arguments[index].element_type.value_or(kF32);
    if (first.is_integer() && first.bits != second.bits) return false;
  }
  return true;
}

// Indices, such as a language model's tokens, have no other signs or magnitudes to try.
bool HasOtherSignsOrSizes(const Trial& probe, const Trial& tame) {
  return std::ranges::any_of(probe.made_up_inputs, [&](int index) {
    const Tensor& input = probe.inputs[index];
    bool is_other = input.type().is_float() || input.shape() != tame.inputs[index].shape();
    for (int64_t position = 0; position < input.element_count() && !is_other; ++position) {
      is_other = input.GetDouble(position) < 0;
    }
    return is_other;
  });
}

// The interpreter notes all poison but this, which wild integers all but ensure.
bool MayOverflow(const TrialRun& run) {
  const auto is_integer = [&](int index) { return run.trial->inputs[index].type().is_integer(); };
  return std::ranges::any_of(run.trial->made_up_inputs, is_integer) &&
         AssumesNoOverflow(run.version->function(),
                           run.trial->set >= InputSet::kEdges ? "" : "nuw");
}

bool MakesPoison(const TrialRun& run) {
  return std::ranges::any_of(
      run.On(Engine::kInterpreter).observation().calls,
      [](const Observation::Call& call) { return call.effects.made_poison; });
}

bool FailsAssert(const TrialRun& run) {
  const std::optional<ErrorPlace> place = PlaceOfError(run.observation().end);
  return run.observation().calls.empty() && place &&
         run.version->latitude().HasAssertAt(place->offset);
}

// The JIT may move a scale across a sum, or transform a convolution, and so spread a NaN otherwise.
bool IsBeyondJit(const Trial& trial) { return trial.has_odd_floats(); }

int64_t CountElements(const std::vector<Tensor>& tensors) {
  int64_t count = 0;
  for (const Tensor& tensor : tensors) count += tensor.element_count();
  return count;
}

int64_t CountValues(const FunctionVersion& version) {
  int64_t count = 0;
  for (const ir::Function* reached :
       analysis::FunctionsReached(api::Access::FactsOf(version.program()), version.graph())) {
    count += reached->value_count;
  }
  return count;
}

bool IsSmall(const FunctionVersion& version, const Trial& trial) {
  int64_t elements = CountElements(trial.inputs);
  for (const ConstantInfo& constant : version.function().made_up_constants()) {
    elements += ParseTensorType(constant.type).value_or(Tensor()).element_count();
  }
  return CountValues(version) <= kMostValuesOfSmall && elements <= kMostElementsOfSmall;
}

bool UsesInputs(const ir::Function& function) {
  return function.is_fragment ||
         std::ranges::any_of(function.body->entry().arguments, &ir::Value::use_count);
}

}  // namespace

Baseline::Baseline(VersionPtr reference, const DiffOptions& settings, Patience& patience,
                   Engine engine)
    : settings_(&settings),
      patience_(&patience),
      engine_(engine),
      probes_(reference->function(), settings, notes_),
      good_(std::move(reference)),
      entries_{{probes_.first()}},
      data_(CallData::Of(probes_.call())) {
  const Trial& first = *probes_.first();
  is_small_ = IsSmall(*good_, first);

  const TrialRun run = RunOf(good_, entries_[0].trial);
  const absl::Status& end = run.observation().end;
  if (!run.observation().calls.empty() || absl::IsAborted(end)) flaw_ = JudgeUnsetMemory(run);
  if (flaw_.differs()) return;
  if (run.observation().calls.empty()) Check(MentionMadeUpInputs(probes_.call(), end));
  is_tiny_ =
      is_small_ && CountValues(*good_) <= kMostValuesOfTiny &&
      CountElements(first.inputs) + CountElements(run.observation().calls[0].effects.results) <=
          kMostElementsOfTiny;
  Add(probes_.AfterWriters());
  for (const InputSet set : probes_.sets()) {
    const std::vector<TrialPtr> trials = probes_.Make(set, made_up::Rounds::kAffordable);
    if (set == InputSet::kSigned && (trials.empty() || !HasOtherSignsOrSizes(*trials[0], first)))
      continue;
    sets_.push_back(set);
    for (const TrialPtr& trial : trials) Add(trial);
  }
  FindWeakness(run);
  Accept(good_, engine);
}

void Baseline::Add(const TrialPtr& trial) {
  const auto repeats = [&](const Entry& entry) { return entry.trial->HasInputsOf(*trial); };
  if (std::ranges::none_of(entries_, repeats)) entries_.push_back({trial});
}

// A trial whose inputs have not changed stays, with all that is known of it.
void Baseline::Replace(InputSet set, const std::vector<TrialPtr>& trials) {
  const auto is_stale = [&](const Entry& entry) {
    const Trial& old = *entry.trial;
    return old.set == set && old.earlier_calls.size() < settings_->requests.size() &&
           old.placement == api::Placement() &&
           std::ranges::none_of(
               trials, [&](const TrialPtr& trial) { return trial->HasInputsOf(old); });
  };
  entries_.erase(std::remove_if(entries_.begin() + 1, entries_.end(), is_stale), entries_.end());
  for (const TrialPtr& trial : trials) Add(trial);
  std::stable_sort(entries_.begin() + 1, entries_.end(), [](const Entry& a, const Entry& b) {
    return std::pair(a.trial->set, a.trial->is_further) <
           std::pair(b.trial->set, b.trial->is_further);
  });
}

// A tiny function ends soon in any form, or never.
bool Baseline::IsSlow(const FunctionVersion& version) const {
  return !is_tiny_ && IsSlowCode(version.function());
}

int Baseline::CallCountOf(const FunctionVersion& version) const {
  return !version.has_state() ? 1 : is_small_ ? kCallsOfSmallWithState : kCallsWithState;
}

// Probes have the other fill, which spares a run. Those with the extents of the signed set have the
// same, and so share what is compiled.
TrialRun Baseline::RunOf(const VersionPtr& version, const TrialPtr& trial) const {
  const bool is_low = trial->is_probe() && (trial->set != InputSet::kEdges ||
                                            std::ranges::count(sets_, InputSet::kSigned) == 0);
  return {.version = version,
          .trial = trial,
          .mode = {.engine = engine_,
                   .unset_fill = is_low ? UnsetFill::kLow : UnsetFill::kHigh,
                   .placement = trial->placement},
          .call_count = CallCountOf(*version),
          .is_coarse = trial->is_further && !is_small_};
}

Baseline::Needs Baseline::Needs::Of(const FunctionVersion& version) {
  Needs needs;
  for (const ValueInfo& argument : version.info().arguments) needs.shapes.push_back(argument.shape);
  needs.landmarks.Add(api::Access::FactsOf(version.program()), version.graph());
  return needs;
}

absl::Status Baseline::FitTo(const FunctionVersion& version) {
  const auto fits = [](const FunctionVersion& taker, const Trial& trial) {
    return Attempt([&] { taker.Fit(trial.inputs, UnsetFill::kZero); });
  };
  if (data_.made_up_inputs.empty()) return fits(version, *entries_[0].trial);
  const std::pair needs(Needs::Of(*good_), Needs::Of(version));
  if (std::exchange(fitted_to_, needs) == needs) return fits(version, *entries_[0].trial);
  // None unless the first suits both versions.
  const auto remake = [&](InputSet set, made_up::Rounds wanted) {
    std::vector<TrialPtr> trials =
        probes_.Make(set, wanted, {good_->function(), version.function()});
    if (!trials.empty() && (!fits(version, *trials[0]).ok() || !fits(*good_, *trials[0]).ok()))
      trials.clear();
    return trials;
  };
  if (const TrialPtr first = entries_[0].trial; first->is_probe() || !fits(version, *first).ok()) {
    for (const TrialPtr& trial : remake(first->set, made_up::Rounds::kFirst)) {
      if (!trial->HasInputsOf(*first)) entries_[0] = {trial};
    }
  }
  for (const InputSet set : sets_) {
    if (const auto trials = remake(set, made_up::Rounds::kAffordable); !trials.empty())
      Replace(set, trials);
  }
  data_.inputs = entries_[0].trial->inputs;
  return fits(version, *entries_[0].trial);
}

Judgement Baseline::JudgeTrial(TrialRun good, const VersionPtr& version, Engine engine) {
  good.call_count = std::max(good.call_count, CallCountOf(*version));
  if (good.observation().calls.empty())
    Check(api::Reworded(good.observation().end, absl::StatusCode::kFailedPrecondition,
                        "the last good version cannot run on the same inputs: "));
  good.time_limit = INFINITY;
  TrialRun bad = good.On(engine);
  bad.version = version;
  const double seconds = good.observation().seconds;
  bad.time_limit =
      was_endless_ ? kLeastPatientSeconds + kPatientSlowdown * seconds : EndlessAfter(seconds);
  if (IsSlow(*version) && !IsSlow(*good.version)) {
    bad.time_limit = patience_->seconds();
    if (absl::IsDeadlineExceeded(bad.observation().end)) {
      patience_->RunOut();
      FailUnsupported("{}", kTooSlow);
    }
  }
  if (was_endless_ && absl::IsDeadlineExceeded(bad.observation().end)) {
    FailInvalid("it was not waited for, since an earlier version never ends");
  }

  // A fault stays in every later dump, and weighing it again would show nothing new.
  for (const Judgement& known : differences_) {
    if (known.bad.trial == bad.trial && known.bad.mode == bad.mode && !known.mismatches.empty() &&
        !known.has_equal_values && AreIdentical(known.bad, bad)) {
      return known;
    }
  }
  Judgement judgement = tools::Judge(good, bad, settings_->tolerance);
  if (!judgement.differs()) return judgement;
  if (!absl::IsDeadlineExceeded(judgement.fault)) {
    if (Judgement unset = JudgeUnsetMemory(bad); unset.differs()) return unset;
  }
  return judgement;
}

// Whether a right version must agree with the last good one on it.
bool Baseline::Suits(const Entry& entry, const FunctionVersion& version) const {
  const Trial& trial = *entry.trial;
  if (entry.is_void || (trial.is_further && IsSlow(version)) ||
      !SuitsPlacement(trial, *good_, version))
    return false;
  if (trial.set >= InputSet::kEdges && !HaveSameIntegerWidths(good_->info(), version.info()))
    return false;
  if (trial.oddity == made_up::Oddity::kRefused && !holds_asserts_) return false;
  return &version == good_.get() ? !IsBeyondJit(trial) : !IsExcused(trial, *good_, version);
}

// Where an assert has stopped the good version, any fault will do.
std::optional<Judgement> Baseline::JudgeRefusal(const TrialRun& good, const VersionPtr& version,
                                                Engine engine) const {
  TrialRun bad = good.On(engine);
  bad.version = version;
  if (!holds_asserts_ || IsSlow(*version) || bad.observation().calls.empty() || MayOverflow(good) ||
      MakesPoison(bad) || JudgeUnsetMemory(bad).differs())
    return std::nullopt;
  return Judgement{
      .kind = Judgement::Kind::kDiffers,
      .reason = "it goes on where the version before stops:\n" + Message(good.observation().end),
      .good = good,
      .bad = bad,
      .has_equal_values = true};
}

// Nothing if the trial is beyond either version.
std::optional<Judgement> Baseline::JudgeFurther(Entry& entry, const VersionPtr& version,
                                                Engine engine) {
  const Trial& trial = *entry.trial;
  TrialRun good = RunOf(good_, entry.trial);
  good.time_limit = ProbeTimeLimit(RunOf(good_, entries_[0].trial));
  if (FailsAssert(good)) return JudgeRefusal(good, version, engine);
  entry.is_void = good.observation().calls.empty() || trial.oddity == made_up::Oddity::kRefused;
  if (absl::IsDeadlineExceeded(good.observation().end) && trial.set == InputSet::kExtremes) {
    // A loop that waits for a NaN to converge would wait in each such round.
    for (Entry& other : entries_)
      other.is_void |= other.trial->set == trial.set && other.trial->oddity == trial.oddity;
  }
  Judgement judgement;
  const auto judge = [&] {
    judgement = JudgeTrial(good, version, engine);
    if (judgement.differs() && IsBeyondJit(trial))
      judgement = JudgeTrial(good.On(Engine::kInterpreter), version, Engine::kInterpreter);
  };
  if (entry.is_void || !Try(judge).ok()) return std::nullopt;
  if (!judgement.differs())
    return judgement.kind == Judgement::Kind::kSame ? std::optional(judgement) : std::nullopt;
  // Executables are stripped one at a time, so this version may hold asserts that the last has
  // lost.
  if (!holds_asserts_ && trial.set == InputSet::kExtremes && FailsAssert(judgement.bad))
    return std::nullopt;
  // A pass may do as it likes where the good version's behaviour is undefined.
  good.time_limit = EndlessAfter(good.observation().seconds);
  const bool makes_poison = version != good_ && MakesPoison(good);
  entry.is_void =
      (makes_poison && trial.set == InputSet::kExtremes) || JudgeUnsetMemory(good).differs();
  if (entry.is_void) return std::nullopt;
  judgement.reason += DescribePlacement(trial, version->info());
  if (!makes_poison && (version == good_ || !MayOverflow(good))) return judgement;
  return Judgement{Judgement::Kind::kUnsettled,
                   fmt::format("it differs on the inputs of --input_set={}, but on those the "
                               "version before may make poison",
                               InputSetName(trial.set))};
}

Judgement Baseline::Judge(const VersionPtr& version, Engine engine) {
  const TrialRun first = RunOf(good_, entries_[0].trial);
  Judgement judgement = JudgeTrial(first, version, engine);
  const TrialRun own = judgement.bad;
  const bool is_settled = judgement.kind == Judgement::Kind::kSame;
  if (std::ranges::count(sets_, InputSet::kExtremes) > 0) {
    for (const TrialPtr& trial : OtherPlacements(*first.trial, *good_, *version)) Add(trial);
  }
  bool tried_other_fill = false;
  for (Entry& entry : std::span(entries_).subspan(1)) {
    if (!is_settled || judgement.differs()) break;
    if (entry.trial->HasInputsOf(*first.trial) || !Suits(entry, *version)) continue;
    std::optional<Judgement> further = JudgeFurther(entry, version, engine);
    if (!further) continue;
    tried_other_fill =
        tried_other_fill || (entry.trial->set != InputSet::kExtremes &&
                             RunOf(good_, entry.trial).mode.unset_fill != first.mode.unset_fill);
    if (further->kind > judgement.kind) judgement = *std::move(further);
  }
  if (!judgement.differs() && !tried_other_fill && !AreIdentical(own, own.WithOtherFill())) {
    judgement = JudgeUnsetMemory(own);
  }
  if (!judgement.differs()) return judgement;
  was_endless_ = was_endless_ || absl::IsDeadlineExceeded(judgement.fault);
  version->Rest(Trials());
  if (judgement.bad.version == version) differences_.push_front(judgement);
  if (differences_.size() > kMostDifferencesKept) differences_.pop_back();
  return judgement;
}

void Baseline::Accept(VersionPtr version, Engine engine) {
  engine_ = engine;
  good_ = std::move(version);
  good_->Rest(Trials());
  differences_.clear();
}

std::vector<TrialRun> Baseline::Runs() const {
  std::vector<TrialRun> runs;
  for (const Entry& entry : entries_) {
    const Trial& trial = *entry.trial;
    if (!entry.is_void && (is_tiny_ || !trial.is_further) && trial.placement == api::Placement() &&
        trial.oddity != made_up::Oddity::kRefused)
      runs.push_back(RunOf(good_, entry.trial));
  }
  const auto has_first_fill = [&](const TrialRun& run) {
    return run.mode.unset_fill == runs[0].mode.unset_fill || run.trial->set == InputSet::kExtremes;
  };
  if (std::ranges::all_of(runs, has_first_fill)) runs.push_back(runs[0].WithOtherFill());
  return runs;
}

std::vector<TrialPtr> Baseline::Trials() const {
  std::vector<TrialPtr> trials;
  for (const Entry& entry : entries_) trials.push_back(entry.trial);
  return trials;
}

std::vector<bool> Baseline::OutputsThatVary(const TrialRun& run,
                                            const std::vector<OutputPair>& outputs) const {
  std::vector<bool> varies(outputs.size());
  const auto try_inputs = [&](const TrialPtr& trial) {
    TrialRun other = RunOf(good_, trial);
    other.time_limit = ProbeTimeLimit(run);
    for (size_t index = 0; index < outputs.size(); ++index) {
      const Tensor expected = run.Read(outputs[index].good);
      const Tensor actual = other.Read(outputs[index].good);
      varies[index] =
          varies[index] ||
          (actual.has_value() && actual.shape() == expected.shape() &&
           !Compare(actual, expected, Yardstick(expected).At(FormatOf(kF32).scaled_tolerance))
                .matches);
    }
  };
  const auto is_open = [&] { return std::ranges::count(varies, true) == 0; };
  for (const Entry& entry : std::span(entries_).subspan(1)) {
    if (entry.trial->set != InputSet::kExtremes) try_inputs(entry.trial);
  }
  Options options = OptionsOf(good_->program());
  options.on_note = nullptr;
  for (int count = 0; count < kOtherSeedsTried && is_open(); ++count) {
    ++options.seed;
    const Function maker =
        Take(Take(api::Access::Reload(good_->program(), options)).GetFunction(good_->info().name));
    const auto trial = std::make_shared<Trial>(*run.trial);
    for (int index = 0; index < std::ssize(trial->inputs); ++index) {
      const Tensor input = Take(maker.MakeUpInput(index, trial->inputs[index].shape()));
      trial->inputs[index] = ConvertTensor(input, trial->inputs[index].type()).value_or(input);
    }
    try_inputs(trial);
    // The inputs matter if others make it fault.
    if (RunOf(good_, trial).observation().calls.empty()) varies.assign(varies.size(), true);
  }
  return varies;
}

void Baseline::FindWeakness(const TrialRun& run) {
  std::vector<OutputPair> outputs = PairOutputs(run, run).pairs;
  std::erase_if(outputs, [](const OutputPair& pair) { return pair.good.call > 0; });
  has_outputs_ = !outputs.empty();
  // Without inputs, a function has only one behaviour to compare.
  const std::vector<bool> varies =
      data_.inputs.empty() || !UsesInputs(good_->graph()) || !has_outputs_
          ? std::vector(outputs.size(), true)
          : OutputsThatVary(run, outputs);
  std::vector<std::string> not_finite;
  std::vector<std::string> constant;
  bool any_is_telling = false;
  for (size_t index = 0; index < outputs.size(); ++index) {
    const Tensor tensor = run.Read(outputs[index].good);
    const bool is_printed = outputs[index].good.kind == Output::Kind::kPrintedNumbers;
    const int64_t finite = CountFinite(tensor);
    if (finite < tensor.element_count()) not_finite.push_back(outputs[index].Label());
    if (finite > 0 && !varies[index] && !is_printed) constant.push_back(outputs[index].Label());
    any_is_telling = any_is_telling || is_printed || (finite > 0 && varies[index]);
  }
  const std::string& name = good_->info().name;
  if (!any_is_telling) {
    weakness_ = fmt::format("the results of @{} {}", name,
                            !constant.empty()     ? "do not depend on its inputs"
                            : !not_finite.empty() ? "are not finite"
                                                  : "hold no elements");
    return;
  }
  for (const auto& [labels, what] :
       {std::pair(&not_finite, "NaNs or infinities, which show nothing"),
        {&constant, "the same for other inputs, which shows little"}}) {
    if (labels->empty()) continue;
    notes_.push_back(
        fmt::format("in {} of @{}, elements are {}", absl::StrJoin(*labels, ", "), name, what));
  }
}

}  // namespace runir::tools
