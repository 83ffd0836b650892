#include "src/tools/golden/test_runner.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

#include "runir/words.h"
#include "runtime/thread_pool.h"
#include "src/tools/golden/case_folder.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

// Made-up weights may amplify rounding, and a smoke test looks only for gross faults.
constexpr double kSmokeShare = 1e-2;
constexpr size_t kMostOutputKept = 1 << 16;

void FailMismatch(const std::string& message) { Check(absl::FailedPreconditionError(message)); }

class TestRun {
 public:
  TestRun(const GoldenTest& test, const ToolOptions& settings, TestOutcome& outcome)
      : test_(test), settings_(settings), options_(settings.options), outcome_(outcome) {
    options_.engine = test.engine;
    options_.on_print = [this](std::string_view text) { Keep(text); };
    options_.on_note = [this](std::string_view text) { Keep(fmt::format("note: {}\n", text)); };
  }

  void Run() {
    Check(test_.problem);
    if (test_.kind == GoldenTest::Kind::kSmoke) return RunSmoke();
    if (test_.kind == GoldenTest::Kind::kChecks) {
      options_.make_up_missing |= options_.parameter_files.empty();
      return RunChecks(options_, /*must_fail=*/false);
    }
    const Manifest manifest = ReadManifest(FolderOf(test_.path));
    for (const std::string& key : manifest.unknown_keys) {
      outcome_.warnings.push_back(fmt::format("{}/{} has the unknown key \"{}\"",
                                              FolderOf(test_.path), kManifestName, key));
    }
    const Setup setup = SetUpCase(test_.path, manifest, options_);
    manifest.self_checking ? RunChecks(setup.options, manifest.must_fail)
                           : RunCase(manifest, setup);
  }

 private:
  void Keep(std::string_view text) {
    const std::lock_guard lock(output_mutex_);
    if (outcome_.output.size() < kMostOutputKept) outcome_.output += text;
  }

  void Judge(const std::vector<Tensor>& actual, const std::vector<Tensor>& expected,
             const std::vector<Tolerance>& tolerances) {
    outcome_.mismatches = CompareResults(actual, expected, tolerances);
    if (!outcome_.mismatches.empty()) FailMismatch(Describe(outcome_.mismatches));
  }

  void RunCase(const Manifest& manifest, const Setup& setup) {
    const std::string folder = FolderOf(test_.path);
    const std::vector<Tensor> expected = ReadNumbered(folder, "expected");
    if (expected.empty()) FailInvalid("'{}' has no expected_0.npy; --update writes it", folder);
    const std::vector<Tensor> actual =
        RunRequests(LoadForm(test_.path, manifest, setup), setup, settings_.call_options);
    if (actual.size() != expected.size()) {
      FailMismatch(fmt::format("got {}, but expected {}", Counted(actual.size(), "result"),
                               expected.size()));
    }
    const std::vector<Tolerance> tolerances = TolerancesOf(manifest, actual, settings_.tolerance);
    Judge(actual, expected, tolerances);
    for (size_t index = 0; index < actual.size(); ++index) {
      if (!Compare(actual[index], expected[index], tolerances[index]).zeros_would_match) continue;
      outcome_.warnings.push_back(
          fmt::format("{}: all zeros would match result[{}] too: lower atol", folder, index));
    }
  }

  // As in IREE, each public function without arguments is a test, in every section of the file.
  void RunChecks(Options options, bool must_fail) {
    std::string failures;
    absl::Status error;
    std::string function_name;
    CallOptions call_options = settings_.call_options;
    call_options.on_check = [&](const absl::Status& status) {
      ++outcome_.checks;
      if (status.ok() || failures.size() > kMostOutputKept) return;
      failures += fmt::format("\nin @{}: {}", function_name, std::string(status.message()));
    };
    const Document document = Take(Document::Open(test_.path));
    const bool runs_all = options.dump == Options::kFirstRunnableDump;
    for (int number = 1; number <= (runs_all ? document.dump_count() : 1); ++number) {
      if (runs_all) options.dump = number;
      const Program program = Take(Program::Load(document, options));
      for (const FunctionInfo& info : Take(program.Inspect()).functions) {
        if (!info.is_public || !info.arguments.empty()) continue;
        function_name = info.name;
        const absl::StatusOr<Function> function = program.GetFunction(info.name);
        error.Update(function.ok() ? function->Call({}, call_options).status() : function.status());
      }
    }
    if (!failures.empty() && !must_fail) {
      FailMismatch(failures.substr(1) + (error.ok() ? "" : "\n") + std::string(error.message()));
    }
    Check(error);
    if (outcome_.checks == 0) {
      FailInvalid("nothing to test: no check.* op ran in '{}', and it is not in a case",
                  test_.path);
    }
    if (must_fail && failures.empty()) FailMismatch("a check must fail, but all passed");
  }

  void RunSmoke() {
    Setup setup = SetUpFile(test_.path, options_);
    const auto run_on = [&](Engine engine) {
      setup.options.engine = engine;
      const Program program = Take(Program::Load(test_.path, setup.options));
      return RunRequests(program, setup, settings_.call_options);
    };
    const std::vector<Tensor> expected = run_on(Engine::kInterpreter);
    const std::vector<Tensor> actual = run_on(Engine::kJit);
    if (expected.empty()) FailInvalid("nothing to test: '{}' gives no results", test_.path);
    if (actual.size() != expected.size())
      FailMismatch("the engines give unlike numbers of results");
    std::vector<Tolerance> tolerances;
    for (size_t index = 0; index < expected.size(); ++index) {
      if (CountFinite(expected[index]) < expected[index].element_count()) {
        FailMismatch(fmt::format("result[{}] is not finite", index));
      }
      tolerances.push_back(ScaledTolerance(expected[index], kSmokeShare, settings_.tolerance));
    }
    Judge(actual, expected, tolerances);
  }

  const GoldenTest& test_;
  const ToolOptions& settings_;
  Options options_;
  TestOutcome& outcome_;
  std::mutex output_mutex_;
};

}  // namespace

TestOutcome RunTest(const GoldenTest& test, const ToolOptions& settings) {
  TestOutcome outcome = {test.name(), test.is_skipped};
  if (test.is_skipped) return outcome;
  const auto start = std::chrono::steady_clock::now();
  outcome.status = Attempt([&] { TestRun(test, settings, outcome).Run(); });
  outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return outcome;
}

namespace {

std::vector<TestOutcome> RunAll(const std::vector<GoldenTest>& tests, const TestOptions& settings) {
  const int jobs = settings.jobs > 0 ? settings.jobs : settings.options.pool->threads();
  std::vector<TestOutcome> outcomes(tests.size());
  std::vector<bool> has_ended(tests.size());
  std::atomic<size_t> started = 0;
  size_t reported = 0;
  int done = 0;
  std::mutex mutex;
  ThreadPool workers(std::clamp<int>(tests.size(), 1, jobs));
  workers.ParallelFor(workers.threads(), [&](int64_t, int) {
    for (size_t index = started++; index < tests.size(); index = started++) {
      outcomes[index] = RunTest(tests[index], settings);
      const std::lock_guard lock(mutex);
      has_ended[index] = true;
      if (settings.on_progress) settings.on_progress(++done, std::ssize(tests));
      for (; reported < tests.size() && has_ended[reported]; ++reported) {
        if (settings.on_end) settings.on_end(outcomes[reported]);
      }
    }
  });
  return outcomes;
}

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<std::vector<TestOutcome>> RunTests(const std::vector<GoldenTest>& tests,
                                                  const TestOptions& options) {
  return tools::Attempt([&] { return tools::RunAll(tests, tools::WithPool(options)); });
}

absl::Status RunGoldenCase(const std::string& folder, const Options& options,
                           const CallOptions& call_options) {
  return tools::Attempt([&] {
    const std::vector<Engine> engines = tools::ReadManifest(folder).engines;
    const Engine engine = std::ranges::count(engines, options.engine) ? options.engine : engines[0];
    const std::vector<std::string> forms = tools::FilesIn(folder, ".mlir");
    if (forms.empty()) FailInvalid("the case '{}' holds no .mlir file", folder);
    for (const std::string& form : forms) {
      const TestOutcome outcome =
          tools::RunTest({GoldenTest::Kind::kCase, form, engine}, {options, call_options});
      for (const std::string& warning : outcome.warnings) tools::Note(options, warning);
      tools::Check(api::Reworded(outcome.status, outcome.status.code(), outcome.name + ": "));
    }
  });
}

}  // namespace runir
