// `test --update`: taking a case's results from its source again.
#include <algorithm>
#include <filesystem>

#include "src/api/access.h"
#include "src/made_up/data_maker.h"
#include "src/tools/golden/case_folder.h"
#include "src/tools/golden/checked_run.h"
#include "src/tools/golden/effects.h"
#include "src/tools/golden/forms.h"
#include "src/tools/golden/recipes.h"
#include "src/tools/golden/record.h"
#include "src/tools/golden/test_runner.h"
#include "src/tools/staged_folder.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

namespace fs = std::filesystem;

// Those of the form named `source`, or all if that is empty.
std::vector<GoldenTest> TestsOfForm(const TestGroup& group, const std::string& source) {
  std::vector<GoldenTest> tests = group.tests;
  std::erase_if(tests, [&](const GoldenTest& test) {
    return test.is_skipped || (!source.empty() && fs::path(test.path).filename() != source);
  });
  return tests;
}

bool IsExpected(const TrialRun& run, const std::string& folder, int set, const Manifest& manifest,
                const ToleranceOverride& override) {
  const auto results_of = [](const Observation::Call& call) { return call.effects.results; };
  const absl::StatusOr<bool> match = Attempt([&] {
    const std::vector<Tensor> results = results_of(run.observation().calls[0]);
    const std::vector<Tensor> expected = ReadNumbered(folder, StemOfSet("expected", set));
    return !results.empty() && expected.size() == results.size() &&
           CompareResults(results, expected, TolerancesOf(manifest, results, override, set))
               .empty() &&
           CompareEffects(folder, manifest, set, run, override, results_of).empty();
  });
  return match.value_or(false);
}

// Gives whether the results were other than expected.
bool RecordAgain(const GoldenTest& test, Manifest manifest, const ToolOptions& settings) {
  const std::string& form = test.path;
  const fs::path folder = FolderOf(form);
  Options base = settings.options;
  base.engine = test.engine;
  base.on_note = nullptr;
  base.on_print = nullptr;
  const Setup setup = SetUpCase(form, manifest, base);
  const Document document = OpenForm(form, manifest, setup.options.dump);
  const Program program = Take(Program::Load(document, setup.options));
  const bool keeps_weights =
      Attempt([&] { GiveRecordedWeights(program, form, manifest, base); }).ok();
  std::vector<TrialRun> runs;
  std::vector<std::vector<Tensor>> results;
  bool is_unchanged = keeps_weights;
  for (int set = 0, count = CountSets(folder, manifest); set < count; ++set) {
    const std::vector<Invocation> calls = PrepareRequests(program, WithSet(setup, folder, set));
    runs.push_back(RunCalls(calls, settings.call_options));
    results.push_back(ResultsOf(runs.back(), calls.back()));
    RequireSetMemory(runs.back());
    is_unchanged &= IsExpected(runs.back(), folder, set, manifest, settings.tolerance);
  }
  if (is_unchanged) return false;

  StagedFolder draft(folder);
  FileNames old_files = {kManifestName};
  const bool had_recipes = HasRecipes(folder, manifest);
  if (manifest.format_version > 1 && !(had_recipes && keeps_weights)) {
    if (had_recipes) old_files.insert(kRecipesName);
    if (!api::Access::DataMakerOf(program).Constants().empty()) WriteRecipes(draft.path(), program);
  }
  fs::copy_file(folder / kManifestName, draft / kManifestName);
  const std::string name = fs::path(form).filename();
  if (manifest.format_version > 1 || SourceFormOf(folder, manifest) != name) manifest.form = name;
  manifest.source = RecordedSource(test.engine, name + ", by `test --update`");
  for (const Effect& effect : std::exchange(manifest.effects, {})) old_files.insert(effect.file);
  for (int set = 0; set < std::ssize(runs); ++set) {
    const std::string stem = StemOfSet("expected", set);
    for (size_t index = 0;
         fs::exists(NumberedPath(folder, stem, index)) || index < results[set].size(); ++index) {
      old_files.insert(fs::path(NumberedPath(folder, stem, index)).filename());
    }
    WriteSet(draft.path(), manifest, set, runs[set], {}, results[set], settings.tolerance);
    if (manifest.format_version > 1)
      WriteEffects(draft.path(), manifest, set, runs[set], settings.tolerance);
  }
  WriteManifest(draft.path(), manifest);
  draft.Commit(old_files);
  return true;
}

bool UpdateCase(const TestGroup& group, const ToolOptions& settings, bool force) {
  if (group.tests.empty() || group.tests.front().kind != GoldenTest::Kind::kCase) return false;
  if (group.tests.front().program) {
    FailInvalid("results come only from a case's own form; `record --force` takes another program");
  }
  const std::string folder = FolderOf(group.tests.front().path);
  const Manifest manifest = ReadManifest(folder);
  const std::string source = SourceFormOf(folder, manifest);
  const std::vector<GoldenTest> tests = TestsOfForm(group, source);
  if (manifest.self_checking) return false;
  if (tests.empty()) {
    if (!source.empty()) {
      Note(settings.options,
           fmt::format("'{}' is updated only from {}, which is not being tested", folder, source));
    }
    return false;
  }

  const bool has_answers = fs::exists(NumberedPath(folder, "expected", 0));
  const bool is_foreign = has_answers && !manifest.is_recorded() && !force;
  const bool is_ambiguous = tests.front().path != tests.back().path;
  if (!is_foreign && !is_ambiguous) return RecordAgain(tests.front(), manifest, settings);
  if (RunTest(tests.front(), settings).status.ok()) return false;
  if (!is_foreign) {
    FailInvalid("it does not say which form its results come from; choose one with --filter");
  }
  Note(settings.options,
       fmt::format("run-ir did not compute the results of '{}', so only --force replaces them",
                   folder));
  return false;
}

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<bool> UpdateGoldenCase(const TestGroup& group, const TestOptions& options,
                                      bool force) {
  return tools::Attempt(
      [&] { return tools::UpdateCase(group, tools::StartClock(options), force); });
}

}  // namespace runir
