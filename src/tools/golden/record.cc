#include "src/tools/golden/record.h"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <set>

#include "runir/tensor_io.h"
#include "src/api/access.h"
#include "src/tools/compare/rounding.h"
#include "src/tools/golden/case_folder.h"
#include "src/tools/golden/case_parameters.h"
#include "src/tools/golden/checked_run.h"
#include "src/tools/golden/effects.h"
#include "src/tools/golden/forms.h"
#include "src/tools/golden/recipes.h"
#include "src/tools/golden/staged_case.h"
#include "src/tools/golden/test_runner.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

namespace fs = std::filesystem;

double TwoDigits(double value) {
  return std::strtod(fmt::format("{:.1e}", value).c_str(), nullptr);
}

// `common` is the largest, for readers that know only it. `each` is empty if that serves all.
void SetTolerance(const std::vector<Tensor>& results, const std::vector<Tolerance>& tolerances,
                  double Tolerance::* part, std::optional<double>& common,
                  std::vector<double>& each) {
  std::vector<double> values;
  std::set<double> of_floats;
  for (size_t index = 0; index < results.size(); ++index) {
    values.push_back(tolerances[index].*part);
    if (results[index].type().is_float()) of_floats.insert(values.back());
  }
  common = of_floats.empty() ? std::nullopt : std::optional(*of_floats.rbegin());
  each = of_floats.size() > 1 ? std::move(values) : std::vector<double>();
}

bool UsesMadeUpWeights(const std::vector<Invocation>& calls) {
  return std::ranges::any_of(
      calls, [](const Invocation& call) { return !call.function.made_up_constants().empty(); });
}

// `dump` is as in Options.
std::string FlagsFor(int dump, const std::vector<Invocation>& calls, const Options& options) {
  std::string flags;
  if (dump != Options::kFirstRunnableDump) flags += fmt::format("--dump={}\n", dump);
  if (UsesMadeUpWeights(calls)) {
    flags += fmt::format("--make_up_missing\n--seed={}\n", options.seed);
  }
  for (const Invocation& call : std::span(calls).first(calls.size() - 1)) {
    flags += fmt::format("--function={}\n", call.function.info().name);
    for (const Tensor& input : call.inputs) {
      flags +=
          fmt::format("--input={}\n", FormatTensor(input, std::numeric_limits<int64_t>::max()));
    }
  }
  return flags;
}

// Whether release 0.1.0 would misread the case, or make up other weights for it.
bool NeedsNewFormat(const Manifest& manifest, const std::vector<Invocation>& calls,
                    const std::string& folder, const std::string& parameter_flags) {
  const auto is_new_kind = [](const std::string& name) {
    return name.starts_with("parameters_") && !name.ends_with(".safetensors");
  };
  return manifest.incomplete || !manifest.parameters.empty() || !manifest.set_tolerances.empty() ||
         !manifest.effects.empty() || !parameter_flags.empty() || UsesMadeUpWeights(calls) ||
         calls.back().function.info().is_fragment ||
         !fs::exists(fs::path(folder) / manifest.form) ||
         std::ranges::any_of(NamesIn(folder), is_new_kind);
}

// Fills `folder` with a case in which the `calls` are made in order, and which will move to
// `target`. Gives the results of the last.
std::vector<Tensor> Record(const std::string& folder, const std::string& target,
                           std::vector<Invocation> calls, const RecordOptions& settings) {
  const Program program = api::Access::ProgramOf(calls.back().function);
  const Document document = api::Access::DocumentOf(program);
  const Options& options = OptionsOf(program);
  const int dump = document.dump_count() > 1 ? program.dump() : Options::kFirstRunnableDump;
  Manifest manifest = {
      .source = RecordedSource(program.engine(), fs::path(document.name()).filename().string()),
      .form = kRecordedForm,
      .function = calls.back().function.info().name};
  std::vector<std::vector<Tensor>> sets = settings.further_inputs;
  sets.insert(sets.begin(), calls.back().inputs);
  std::vector<Tensor> first_results;
  for (int set = 0; set < std::ssize(sets); ++set) {
    calls.back().inputs = sets[set];
    if (set > 0) calls.back().made_up_inputs.clear();
    const TrialRun run = RunCalls(calls, settings.call_options);
    const std::vector<Tensor>& results = ResultsOf(run, calls.back());
    RequireSetMemory(run);
    WriteSet(folder, manifest, set, run, sets[set], results, settings.tolerance);
    WriteEffects(folder, manifest, set, run, settings.tolerance);
    for (size_t index = 0; index < results.size(); ++index) {
      if (results[index].element_count() > 0 && CountFinite(results[index]) == 0) {
        Note(options, fmt::format("result[{}] has no finite element, so it tests little", index));
      }
    }
    if (set == 0) first_results = results;
  }

  const std::string form = fs::path(folder) / kRecordedForm;
  Options copied = settings.answers_only ? WithoutParameters(options) : options;
  if (settings.shares_parameters) {
    if (options.parameter_files.empty()) FailInvalid("there is no parameter file to share");
    manifest.parameters = ReferToParameters(target, options);
    copied.parameter_files.clear();
    copied.parameter_aliases = options.parameter_aliases;
  }
  const std::string parameter_flags = CopyParameters(folder, copied, manifest);
  if (const std::string flags = parameter_flags + FlagsFor(dump, calls, options); !flags.empty()) {
    Check(WriteFile(fs::path(form).replace_extension(".flags"), kRecordedFlagsHeader + flags));
  }
  if (UsesMadeUpWeights(calls)) WriteRecipes(folder, program);
  if (!settings.answers_only) {
    Check(WriteFile(form, api::Access::DocumentOf(document).source().text()));
  }
  manifest.incomplete =
      !FindDefect(settings.answers_only ? document : Take(Document::Open(form)), dump).empty();
  if (NeedsNewFormat(manifest, calls, folder, parameter_flags)) {
    manifest.format_version = kFormatVersion;
  }
  WriteManifest(folder, manifest);
  return first_results;
}

void TryOnJit(const std::string& folder, const Program& program, const RecordOptions& settings) {
  const Options& options = OptionsOf(program);
  GoldenTest test = {GoldenTest::Kind::kCase, fs::path(folder) / kRecordedForm, Engine::kJit};
  ToolOptions trial = {WithoutParameters(options), settings.call_options};
  if (settings.answers_only) {
    test.path = folder;
    test.program = api::Access::DocumentOf(program);
    trial.options = options;
    trial.options.dump = program.dump();
  }
  const absl::Status status = RunTest(test, trial).status;
  if (status.ok() || absl::IsCancelled(status)) return;
  Note(options, fmt::format("the case fails on the JIT; `run-ir diff --engines` finds where:\n{}",
                            Message(status)));
}

}  // namespace

Tolerance ChooseTolerance(const TrialRun& run, const Output& output,
                          const ToleranceOverride& override) {
  const Tolerance measured = MeasureTolerance(run, output);
  const Tolerance tolerance = {TwoDigits(measured.atol), TwoDigits(measured.rtol)};
  const ElementType type = run.Read(output).type();
  return override && type.is_float() ? override(type, tolerance) : tolerance;
}

void WriteNumbered(const std::string& folder, std::string_view stem,
                   const std::vector<Tensor>& tensors) {
  for (size_t index = 0; index < tensors.size(); ++index) {
    Check(WriteNpy(NumberedPath(folder, stem, index), {tensors[index]}));
  }
}

void WriteSet(const std::string& folder, Manifest& manifest, int set, const TrialRun& run,
              const std::vector<Tensor>& inputs, const std::vector<Tensor>& results,
              const ToleranceOverride& override) {
  if (results.empty()) FailInvalid("nothing to record: the function has no results");
  WriteNumbered(folder, StemOfSet("input", set), inputs);
  WriteNumbered(folder, StemOfSet("expected", set), results);
  std::vector<Tolerance> tolerances;
  for (int index = 0; index < std::ssize(results); ++index)
    tolerances.push_back(ChooseTolerance(run, {.index = index}, override));
  manifest.set_tolerances.resize(set);
  if (set > 0) {
    manifest.set_tolerances.back() = tolerances;
  } else {
    SetTolerance(results, tolerances, &Tolerance::atol, manifest.atol, manifest.result_atol);
    SetTolerance(results, tolerances, &Tolerance::rtol, manifest.rtol, manifest.result_rtol);
  }
}

void WriteAnswers(const std::string& folder, Manifest manifest, const TrialRun& run,
                  const std::vector<Tensor>& inputs, const std::vector<Tensor>& results,
                  const ToleranceOverride& override) {
  WriteSet(folder, manifest, 0, run, inputs, results, override);
  WriteManifest(folder, manifest);
}

}  // namespace runir::tools

namespace runir {

absl::StatusOr<std::vector<Tensor>> RecordGoldenCase(const std::string& folder,
                                                     const std::vector<Invocation>& calls,
                                                     const RecordOptions& options) {
  return tools::Attempt([&] {
    if (calls.empty()) FailInvalid("nothing to record: there is no call");
    tools::StagedCase draft(folder, options.force);
    const std::vector<Tensor> results = tools::Record(draft.path(), folder, calls, options);
    const Program program = api::Access::ProgramOf(calls.back().function);
    const std::string& source = api::Access::ModuleOf(program).source().name();
    if (options.answers_only || !draft.KeepIfItIs(tools::kRecordedForm, source)) {
      draft.RefuseToRemove(source);
    }
    if (options.shares_parameters || options.answers_only) draft.RefuseToRemoveParameters(program);
    draft.Commit();
    tools::TryOnJit(folder, program, options);
    return results;
  });
}

}  // namespace runir
