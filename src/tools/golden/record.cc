#include "src/tools/golden/record.h"

#include <algorithm>
#include <filesystem>
#include <limits>

#include "runir/tensor_io.h"
#include "runir/words.h"
#include "src/api/access.h"
#include "src/api/loaded_program.h"
#include "src/tools/golden/case_folder.h"
#include "src/tools/golden/recipes.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

namespace fs = std::filesystem;

// A recorded case also allows each element a relative error, so it can ask for more than `diff`.
constexpr double kAbsoluteOverRelative = 0.1;

double TwoDigits(double value) {
  return std::strtod(fmt::format("{:.1e}", value).c_str(), nullptr);
}

void WriteNumbered(const std::string& folder, std::string_view stem,
                   const std::vector<Tensor>& tensors) {
  for (size_t index = 0; index < tensors.size(); ++index) {
    Check(WriteNpy(NumberedPath(folder, stem, index), {tensors[index]}));
  }
}

void ChooseTolerances(Manifest& manifest, const std::vector<Tensor>& results, double share,
                      const ToleranceOverride& override) {
  manifest.atol.reset();
  manifest.result_atol.clear();
  bool all_alike = true;
  for (const Tensor& result : results) {
    Tolerance tolerance;
    if (result.type().is_float()) {
      tolerance = {TwoDigits(kAbsoluteOverRelative * share * ScaleOf(result)), share};
      if (override) tolerance = override(result.type(), tolerance);
      all_alike = all_alike && manifest.atol.value_or(tolerance.atol) == tolerance.atol;
      manifest.atol = std::max(manifest.atol.value_or(0), tolerance.atol);
      if (!manifest.rtol) manifest.rtol = tolerance.rtol;
    }
    manifest.result_atol.push_back(tolerance.atol);
  }
  if (all_alike) manifest.result_atol.clear();
}

void CopyParameters(const std::string& folder, const std::vector<std::string>& files,
                    Manifest& manifest) {
  for (size_t index = 0; index < files.size(); ++index) {
    const std::string& given = files[index];
    const size_t equals = fs::exists(given) ? std::string::npos : given.find('=');
    // They are read in the order of their names, and the first that has a key gives it.
    const std::string name = fmt::format("parameters_{:0{}}.safetensors", index,
                                         std::to_string(files.size() - 1).size());
    std::error_code error;
    fs::copy_file(given.substr(equals + 1), fs::path(folder) / name, error);
    if (error) FailInvalid("cannot copy '{}': {}", given.substr(equals + 1), error.message());
    if (equals != std::string::npos) manifest.parameter_scopes[name] = given.substr(0, equals);
  }
}

bool UsesMadeUpWeights(const std::vector<Invocation>& calls) {
  return std::ranges::any_of(
      calls, [](const Invocation& call) { return !call.function.made_up_constants().empty(); });
}

std::string FlagsFor(const parser::Document& document, const Program& program,
                     const std::vector<Invocation>& calls, const Options& options) {
  std::string flags;
  if (document.dumps().size() > 1) flags += fmt::format("--dump={}\n", program.dump());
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

}  // namespace

void WriteAnswers(const std::string& folder, Manifest manifest, const std::vector<Tensor>& inputs,
                  const std::vector<Tensor>& results, double share,
                  const ToleranceOverride& override) {
  if (results.empty()) FailInvalid("nothing to record: @{} has no results", manifest.function);
  WriteNumbered(folder, "input", inputs);
  WriteNumbered(folder, "expected", results);
  ChooseTolerances(manifest, results, share, override);
  WriteManifest(folder, manifest);
}

std::string RecordedBy(Engine engine) {
  return fmt::format("run-ir {}, {}", Version(), EngineName(engine));
}

namespace {

// Fills `folder` with a case in which the `calls` are made in order, and the last gives `results`.
void Record(const std::string& folder, const std::vector<Invocation>& calls,
            const std::vector<Tensor>& results, const RecordOptions& settings) {
  const Program program = api::Access::ProgramOf(calls.back().function);
  const parser::Document& document = api::Access::StateOf(program).document();
  const Options& options = OptionsOf(program);
  const std::string form = folder + "/program.mlir";
  Check(WriteFile(form, document.source().text()));
  if (const std::string flags = FlagsFor(document, program, calls, options); !flags.empty()) {
    Check(WriteFile(folder + "/program.flags", flags));
  }
  if (UsesMadeUpWeights(calls)) WriteRecipes(folder, program);
  Manifest manifest = {
      .format_version = kFormatVersion,
      .source = fmt::format("{}, from {}", RecordedBy(program.engine()),
                            fs::path(document.source().name()).filename().string()),
      .form = "program.mlir",
      .function = calls.back().function.info().name};
  CopyParameters(folder, options.parameter_files, manifest);
  WriteAnswers(folder, manifest, calls.back().inputs, results, RoundingShare(program),
               settings.tolerance);

  for (size_t index = 0; index < results.size(); ++index) {
    if (results[index].element_count() > 0 && CountFinite(results[index]) == 0) {
      Note(options, fmt::format("result[{}] has no finite element, so it tests little", index));
    }
  }
  ToolOptions trial = {options, settings.call_options};
  trial.options.parameter_files.clear();
  const absl::Status status = RunTest({GoldenTest::Kind::kCase, form, Engine::kJit}, trial).status;
  if (!status.ok()) {
    Note(options, fmt::format("the case fails on the JIT; `run-ir diff --engines` finds where:\n{}",
                              std::string(status.message())));
  }
}

bool UpdateCase(const std::string& form, Engine engine, const ToolOptions& settings) {
  const std::string folder = FolderOf(form);
  Manifest manifest = ReadManifest(folder);
  if (manifest.self_checking) return false;
  Options base = settings.options;
  base.engine = engine;
  base.on_note = nullptr;
  base.on_print = nullptr;
  const Setup setup = SetUpCase(form, manifest, base);
  const bool has_recipes = fs::exists(fs::path(folder) / kRecipesName);
  std::optional<Program> program;
  const bool keeps_weights = Attempt([&] { program = LoadForm(form, manifest, setup); }).ok();
  if (!keeps_weights) program = Take(Program::Load(form, setup.options));
  const std::vector<Tensor> results = RunRequests(*program, setup, settings.call_options);
  if (results.empty()) FailInvalid("nothing to record: '{}' gives no results", form);

  std::vector<Tensor> old;
  if (keeps_weights && Attempt([&] { old = ReadNumbered(folder, "expected"); }).ok() &&
      old.size() == results.size() &&
      CompareResults(results, old, TolerancesOf(manifest, results, settings.tolerance)).empty()) {
    return false;
  }

  // Nothing is replaced until all is written.
  const StagedFolder draft(folder + "/.update", kManifestName, /*may_replace=*/false);
  WriteNumbered(draft.path(), "expected", results);
  if (manifest.format_version > 1 && (!keeps_weights || !has_recipes) &&
      !api::Access::DataMakerOf(*program).Constants().empty()) {
    WriteRecipes(draft.path(), *program);
    manifest.form = fs::path(form).filename();
  }
  fs::copy_file(fs::path(folder) / kManifestName, draft / kManifestName);
  manifest.source = fmt::format("{}, from {}, by `test --update`", RecordedBy(engine),
                                fs::path(form).filename().string());
  // Tolerances that were chosen for the old results would not suit the new ones.
  if (!manifest.result_atol.empty()) {
    const double share = RoundingShare(*program);
    ChooseTolerances(manifest, results, share, settings.tolerance);
  }
  WriteManifest(draft.path(), manifest);
  for (const fs::path path : FilesIn(draft.path(), "")) fs::rename(path, folder / path.filename());
  for (size_t index = results.size(); fs::remove(NumberedPath(folder, "expected", index));) ++index;
  return true;
}

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<std::vector<Tensor>> RecordGoldenCase(const std::string& folder,
                                                     const std::vector<Invocation>& calls,
                                                     const RecordOptions& options) {
  return tools::Attempt([&] {
    if (calls.empty()) FailInvalid("nothing to record: there is no call");
    tools::StagedFolder draft(folder, tools::kManifestName, options.force);
    std::vector<Tensor> results;
    for (const Invocation& call : calls) {
      results = tools::Take(call.function.Call(call.inputs, options.call_options));
    }
    tools::Record(draft.path(), calls, results, options);
    draft.Commit();
    return results;
  });
}

absl::StatusOr<bool> UpdateGoldenCase(const TestGroup& group, const ToolOptions& options) {
  return tools::Attempt([&] {
    if (group.tests.empty()) return false;
    // From the first form alone. The others must then agree with it.
    const GoldenTest& first = group.tests.front();
    return first.kind == GoldenTest::Kind::kCase && !first.is_skipped &&
           tools::UpdateCase(first.path, first.engine, options);
  });
}

}  // namespace runir
