#include "src/tools/compare/probes.h"

#include <algorithm>

#include "src/api/access.h"
#include "src/api/compiled_function.h"
#include "src/tools/invocation.h"

namespace runir::tools {
namespace {

constexpr size_t kMostWritersCalled = 8;
constexpr size_t kMostPlacements = 8;

const std::vector<lower::TensorSpec>& InputSpecsOf(const FunctionVersion& version) {
  return api::Access::StateOf(version.function()).signature().inputs;
}

bool WritesInput(const FunctionVersion& version, int input) {
  const lower::Effects& effects = api::Access::StateOf(version.function()).effects();
  return std::ranges::count(effects.written_inputs, input) > 0 ||
         effects.returned_inputs.contains(input);
}

bool CanShare(const FunctionVersion& version, int first, int second) {
  const std::vector<lower::TensorSpec>& inputs = InputSpecsOf(version);
  return inputs[first].is_mutable && inputs[first].declared == inputs[second].declared;
}

}  // namespace

Probes::Probes(Function reference, const DiffOptions& settings, std::vector<std::string>& notes)
    : settings_(&settings), reference_(std::move(reference)) {
  Options options = settings.options;
  options.on_note = [&notes](std::string_view text) { notes.emplace_back(text); };
  InputSet set = InputSet::kTame;
  for (CallRequest request : settings.requests) {
    if (calls_.size() + 1 == settings.requests.size()) request.function = reference_.info().name;
    // A function need not run on the extremes, so they are only ever probes.
    if (request.input_set == InputSet::kExtremes) request.input_set = InputSet::kTame;
    set = request.input_set;
    calls_.push_back(Prepare(api::Access::ProgramOf(reference_), request, options));
  }
  first_ = std::make_shared<Trial>(Trial::Of(calls_, set));
}

std::vector<InputSet> Probes::sets() const {
  if (first_->made_up_inputs.empty()) return {};
  const InputSet asked = settings_->requests.back().input_set;
  if (asked != InputSet::kTame) return {asked};
  return {std::begin(kInputSets) + 1, std::end(kInputSets)};
}

std::vector<TrialPtr> Probes::Make(InputSet set, made_up::Rounds wanted,
                                   std::vector<Function> versions) const {
  CallRequest request = settings_->requests.back();
  request.input_set = set;
  request.versions = std::move(versions);
  std::vector<TrialPtr> trials;
  Attempt([&] {
    for (made_up::Round& round : PrepareRounds(reference_, request, wanted)) {
      Trial trial = Trial::Of(calls_, set);
      trial.inputs = std::move(round.tensors);
      trial.oddity = round.oddity;
      trial.is_further = !trials.empty() || set == InputSet::kExtremes;
      trials.push_back(std::make_shared<Trial>(std::move(trial)));
    }
  }).IgnoreError();
  return trials;
}

// A function may read state that only others write, as a getter does.
TrialPtr Probes::AfterWriters() const {
  const api::CompiledFunction& own = api::Access::StateOf(reference_);
  const std::vector<int>& read = own.effects().globals_read;
  if (read.empty() || calls_.size() > 1) return first_;
  const auto trial = std::make_shared<Trial>(*first_);
  for (const ir::Function& other : own.program().module().functions()) {
    if (&other == &own.graph() || !other.is_public || other.body == nullptr ||
        trial->earlier_calls.size() == kMostWritersCalled)
      continue;
    Try([&] {
      const std::vector<int> written = own.program().lowering().EffectsOf(other).globals_written;
      if (std::ranges::find_first_of(written, read) == written.end()) return;
      const Invocation call =
          Prepare(api::Access::ProgramOf(reference_), {std::string(other.name)}, {});
      // Its weights would not be followed from version to version.
      if (call.function.made_up_constants().empty())
        trial->earlier_calls.push_back({std::string(other.name), call.inputs});
    }).IgnoreError();
  }
  return trial;
}

std::vector<TrialPtr> OtherPlacements(const Trial& trial, const FunctionVersion& good,
                                      const FunctionVersion& bad) {
  std::vector<TrialPtr> trials;
  if (trial.made_up_inputs.empty() || !trial.earlier_calls.empty()) return trials;
  const auto add = [&](const api::Placement& placement) {
    const auto placed = std::make_shared<Trial>(trial);
    placed->set = InputSet::kExtremes;
    placed->is_further = true;
    placed->placement = placement;
    if (trials.size() < kMostPlacements && SuitsPlacement(*placed, good, bad))
      trials.push_back(placed);
  };
  add({.has_gaps = true});
  for (const int written : trial.made_up_inputs) {
    if (!WritesInput(good, written)) continue;
    for (const int other : trial.made_up_inputs) {
      const bool is_new = other > written || (other < written && !WritesInput(good, other));
      if (is_new && trial.inputs[written].shape() == trial.inputs[other].shape())
        add({.shared = std::pair(written, other)});
    }
  }
  return trials;
}

bool SuitsPlacement(const Trial& trial, const FunctionVersion& good, const FunctionVersion& bad) {
  const api::Placement& placement = trial.placement;
  if (placement.shared) {
    const auto [first, second] = *placement.shared;
    return CanShare(good, first, second) && CanShare(bad, first, second) &&
           good.latitude().FixesOrderFor(bad.latitude());
  }
  return !placement.has_gaps || std::ranges::any_of(InputSpecsOf(bad), api::HasOpenLayout);
}

std::string DescribePlacement(const Trial& trial, const FunctionInfo& function) {
  if (const auto& shared = trial.placement.shared) {
    return fmt::format("\nIt shows when {} and {} are one buffer.",
                       function.arguments[shared->first].name,
                       function.arguments[shared->second].name);
  }
  return trial.placement.has_gaps
             ? "\nIt shows when the open strides and offsets of its arguments leave gaps."
             : "";
}

}  // namespace runir::tools
