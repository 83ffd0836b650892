#include "src/tools/golden/effects.h"

#include <filesystem>

#include "runir/tensor_io.h"
#include "runtime/text.h"
#include "src/tools/compare/outputs.h"
#include "src/tools/compare/printed.h"
#include "src/tools/compare/results.h"
#include "src/tools/golden/record.h"
#include "src/tools/one_array.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

// Each call gets the same inputs, as they are stored.
TrialRun Repeated(TrialRun run, int call_count) {
  const auto trial = std::make_shared<Trial>(*run.trial);
  trial->made_up_inputs.clear();
  run.trial = trial;
  run.mode.echoes = false;
  run.call_count = call_count;
  return run;
}

std::optional<std::string> ComparePrinted(const std::string& actual, const std::string& expected,
                                          Tolerance tolerance) {
  const Printed got = SplitPrinted(actual);
  const Printed wanted = SplitPrinted(expected);
  if (got.words == wanted.words && Compare(got.numbers, wanted.numbers, tolerance).matches)
    return std::nullopt;
  return ExplainPrinted(actual, expected);
}

}  // namespace

void WriteEffects(const std::string& folder, Manifest& manifest, int set, const TrialRun& run,
                  const ToleranceOverride& override) {
  const auto add = [&](Effect effect, const char* extension) {
    effect.set = set;
    effect.file = fmt::format("{}{}{}", kEffectPrefix, manifest.effects.size(), extension);
    return std::filesystem::path(folder) / manifest.effects.emplace_back(std::move(effect)).file;
  };
  const auto add_tensor = [&](Effect effect, const TrialRun& source, const Output& output) {
    effect.tolerance = ChooseTolerance(source, output, override);
    Check(WriteNpy(add(std::move(effect), ".npy"), {source.Read(output)}));
  };
  const api::CallEffects& first = run.observation().calls[0].effects;
  if (!first.printed.empty()) {
    const Output numbers = {Output::Kind::kPrintedNumbers};
    const bool computes_floats = run.In(kF64).observation().roundings.epsilon > 0;
    Tolerance tolerance = computes_floats ? ChooseTolerance(run, numbers, override) : Tolerance();
    if (computes_floats) tolerance.rtol = std::max(tolerance.rtol, kPrintedPrecision);
    Check(WriteFile(add({.tolerance = tolerance}, ".txt"), first.printed));
  }
  if (!run.version->has_state()) return;
  for (const auto& [name, value] : first.written_globals) {
    if (IsObservable(*run.version, name))
      add_tensor({.global = name}, run, {.kind = Output::Kind::kGlobal, .global = name});
  }
  const TrialRun again = Repeated(run, kCallsWithState);
  const int last = static_cast<int>(again.observation().calls.size()) - 1;
  for (int index = 0; last > 0 && index < std::ssize(first.results); ++index)
    add_tensor({.call = last + 1, .result = index}, again, {.call = last, .index = index});
}

std::vector<ResultMismatch> CompareEffects(
    const std::string& folder, const Manifest& manifest, int set, const TrialRun& run,
    const ToleranceOverride& override,
    absl::FunctionRef<std::vector<Tensor>(const Observation::Call&)> results_of) {
  std::vector<ResultMismatch> mismatches;
  std::optional<TrialRun> again;
  for (const Effect& effect : manifest.effects) {
    if (effect.set != set) continue;
    const std::string path = std::filesystem::path(folder) / effect.file;
    const auto tolerance_for = [&](ElementType type) {
      return override && type.is_float() ? override(type, effect.tolerance) : effect.tolerance;
    };
    if (effect.is_text()) {
      const std::string& printed = run.observation().calls[0].effects.printed;
      if (const auto explanation = ComparePrinted(printed, ReadTextFile(path), tolerance_for(kF32)))
        mismatches.push_back({.explanation = *explanation, .name = "what it prints"});
      continue;
    }
    const Tensor expected = ReadOneArray(path);
    Tensor actual;
    std::string name;
    if (!effect.global.empty()) {
      // One that was renamed, or has become bytes, still shows in the later call.
      if (!IsObservable(*run.version, effect.global)) continue;
      actual = run.Read({.kind = Output::Kind::kGlobal, .global = effect.global});
      if (!actual.has_value() || actual.shape() != expected.shape()) continue;
      name = "the global @" + effect.global;
    } else {
      if (!again || again->call_count != effect.call) again = Repeated(run, effect.call);
      Check(again->observation().end);
      const std::vector<Tensor> results = results_of(again->observation().calls.back());
      if (effect.result >= std::ssize(results))
        FailInvalid("'{}' is of result {}, which the function lacks", path, effect.result);
      actual = results[effect.result];
      name = fmt::format("result[{}], in call {}", effect.result, effect.call);
    }
    for (ResultMismatch& mismatch :
         CompareResults({actual}, {expected}, {tolerance_for(actual.type())})) {
      mismatch.name = name;
      mismatches.push_back(std::move(mismatch));
    }
  }
  return mismatches;
}

}  // namespace runir::tools
