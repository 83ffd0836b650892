#include "src/tools/golden/test_runner.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <set>

#include "runir/words.h"
#include "runtime/thread_pool.h"
#include "src/analysis/module_facts.h"
#include "src/api/access.h"
#include "src/tools/compare/judge.h"
#include "src/tools/golden/case_call.h"
#include "src/tools/golden/case_parameters.h"
#include "src/tools/golden/checked_run.h"
#include "src/tools/golden/effects.h"
#include "src/tools/golden/forms.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

constexpr size_t kMostOutputKept = 1 << 16;

void FailMismatch(const std::string& message) { Check(absl::FailedPreconditionError(message)); }

// `name` is as GetFunction takes it, and may be empty.
bool MayDefine(const Program& program, std::string_view name) {
  return std::ranges::any_of(api::Access::ModuleOf(program).functions(), [&](const auto& function) {
    return name.empty() || name.ends_with(function.name);
  });
}

// Whether the op is in a branch that was passed over for another, in which a check ran.
bool IsInOtherBranch(const analysis::ModuleFacts& facts, const ir::Op& op,
                     const std::set<int64_t>& ran) {
  for (const ir::Op* outer = op.parent_op(); outer != nullptr; outer = outer->parent_op()) {
    const auto next = ran.lower_bound(outer->begin);
    if (facts.Of(*outer).runs_once && next != ran.end() && *next < outer->end) return true;
  }
  return false;
}

// An error at the first check op whose offset is not among those that `ran`.
absl::Status ExpectAllChecksRan(const Program& program, const std::set<int64_t>& ran) {
  const analysis::ModuleFacts& facts = api::Access::FactsOf(program);
  return api::Guard(&facts.module().source(), [&] {
    ir::Walk(facts.module().root(), [&](const ir::Op& op) {
      if (!facts.Of(op).is_check || ran.contains(op.origin().offset)) return;
      if (IsInOtherBranch(facts, op, ran)) return;
      FailAt(ErrorKind::kInvalid, op.origin(),
             "this check never ran: no public function without arguments came to it");
    });
  });
}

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
      return RunChecks({}, options_);
    }
    const Manifest manifest = ReadManifest(folder_);
    for (const std::string& key : manifest.unknown_keys) {
      outcome_.warnings.push_back(
          fmt::format("{}/{} has the unknown key \"{}\"", folder_, kManifestName, key));
    }
    const Setup setup = test_.program
                            ? SetUpStandIn(LeadingFormOf(folder_, manifest), manifest, options_)
                            : SetUpCase(test_.path, manifest, options_);
    manifest.self_checking ? RunChecks(manifest, setup.options) : RunCase(manifest, setup);
  }

 private:
  void Keep(std::string_view text) {
    const std::lock_guard lock(output_mutex_);
    if (outcome_.output.size() < kMostOutputKept) outcome_.output += text;
  }

  Document Open(const Manifest& manifest, int dump) const {
    return test_.program
               ? AcceptStandIn(*test_.program, LeadingFormOf(folder_, manifest), manifest, dump)
               : OpenForm(test_.path, manifest, dump);
  }

  std::vector<std::vector<Tensor>> ReadExpectedOfSets(const Manifest& manifest) const {
    std::vector<std::vector<Tensor>> sets(CountSets(folder_, manifest));
    for (int set = 0; set < std::ssize(sets); ++set) {
      sets[set] = ReadNumbered(folder_, StemOfSet("expected", set));
    }
    return sets;
  }

  void RunCase(const Manifest& manifest, const Setup& setup) {
    const std::vector<std::vector<Tensor>> expected = ReadExpectedOfSets(manifest);
    const Document document = Open(manifest, setup.options.dump);
    const std::vector<int> dumps = DumpsToTest(document, setup.options.dump);
    const std::string& function = setup.requests.back().function;
    bool has_run = false;
    for (const int dump : dumps) {
      Options options = setup.options;
      options.dump = dump;
      const absl::Status status = Attempt([&] {
        const Program program = Take(Program::Load(document, options));
        // If no dump has the function, the last is run for its error.
        if (!MayDefine(program, function) && (has_run || dump != dumps.back())) return;
        has_run = true;
        JudgeUnderReadings(program, manifest, setup, expected);
      });
      if (status.ok()) continue;
      Check(api::Reworded(status, status.code(),
                          dumps.size() > 1 ? fmt::format("in dump {}: ", dump) : ""));
    }
  }

  // As in `diff`, a pass counts only if something settles which nameless weight is which.
  void JudgeUnderReadings(Program program, const Manifest& manifest, const Setup& setup,
                          const std::vector<std::vector<Tensor>>& expected) {
    using Agreement = made_up::Reading::Agreement;
    absl::Status likeliest;
    TestOutcome shown;
    for (size_t reading = 0, count = 1; reading < count; ++reading) {
      if (reading > 0) program = Take(api::Access::Reload(program, OptionsOf(program)));
      const Agreements agreements =
          test_.program ? CarryRecordedWeights(program, folder_, manifest,
                                               WithoutParameters(options_), reading)
                        : GiveRecordedWeights(program, test_.path, manifest, options_, reading);
      const absl::Status status = Try([&] { JudgeSets(program, manifest, setup, expected); });
      if (reading == 0) {
        likeliest = status;
        shown = outcome_;
        if (absl::IsFailedPrecondition(status)) count = agreements.size();
      }
      if (!status.ok()) continue;
      if (agreements[reading] == Agreement::kIsSameness) return;
      if (agreements[reading] == Agreement::kSettlesNothing)
        FailInvalid("{}; print it with named weights", made_up::kMovedOnPurpose);
      likeliest = absl::FailedPreconditionError(Message(likeliest) + made_up::kChangedPlaces);
      break;
    }
    outcome_ = std::move(shown);
    Check(likeliest);
  }

  void JudgeSets(const Program& program, const Manifest& manifest, const Setup& setup,
                 const std::vector<std::vector<Tensor>>& expected) {
    for (int set = 0; set < std::ssize(expected); ++set) {
      outcome_.set = set;
      const absl::Status status = Attempt([&] {
        JudgeCase(manifest, set,
                  {program, WithSet(setup, folder_, set), manifest, expected[set],
                   settings_.call_options},
                  expected[set]);
      });
      Check(api::Reworded(status, status.code(),
                          set > 0 ? fmt::format("on the inputs of set{}: ", set) : ""));
    }
  }

  void JudgeCase(const Manifest& manifest, int set, const CaseCall& call,
                 const std::vector<Tensor>& expected) {
    const TrialRun& run = call.run();
    const std::vector<Tensor> actual = call.Results();
    // Asked only now, since a case that shows a fault has no results to expect.
    if (expected.empty()) {
      RequireSetMemory(run);
      FailInvalid("'{}' has no {}_0.npy; --update writes it", folder_, StemOfSet("expected", set));
    }
    if (actual.size() != expected.size()) {
      FailMismatch(fmt::format("got {}, but expected {}", Counted(actual.size(), "result"),
                               expected.size()));
    }
    const std::vector<Tolerance> tolerances =
        TolerancesOf(manifest, actual, settings_.tolerance, set);
    std::vector<ResultMismatch> mismatches = CompareResults(actual, expected, tolerances);
    mismatches.empty() ? RequireSetMemoryOfRightRun(run) : RequireSetMemory(run);
    if (mismatches.empty()) {
      mismatches = CompareEffects(folder_, manifest, set, run, settings_.tolerance,
                                  std::bind_front(&CaseCall::ResultsIn, &call));
    }
    outcome_.mismatches = std::move(mismatches);
    if (!outcome_.mismatches.empty()) FailMismatch(Describe(outcome_.mismatches));
    for (size_t index = 0; index < actual.size(); ++index) {
      if (!Compare(actual[index], expected[index], tolerances[index]).zeros_would_match) continue;
      outcome_.warnings.push_back(
          fmt::format("{}: all zeros would match result[{}] too: lower atol", folder_, index));
    }
  }

  // As in IREE, each public function without arguments is a test, in every section of the file.
  void RunChecks(const Manifest& manifest, Options options) {
    const bool must_fail = manifest.must_fail;
    std::string failures;
    absl::Status error;
    std::string function_name;
    CallOptions call_options = settings_.call_options;
    call_options.on_check = [&](const absl::Status& status) {
      ++outcome_.checks;
      if (status.ok() || failures.size() > kMostOutputKept) return;
      failures += fmt::format("\nin @{}: {}", function_name, std::string(status.message()));
    };
    std::set<int64_t> checks_run;
    call_options.on_check_place = [&](int64_t offset) { checks_run.insert(offset); };
    const Document document = Open(manifest, options.dump);
    for (const int dump : DumpsToTest(document, options.dump)) {
      options.dump = dump;
      const Program program = Take(Program::Load(document, options));
      std::vector<Invocation> called;
      for (const FunctionInfo& info : Take(program.Inspect()).functions) {
        if (!info.is_public || !info.arguments.empty()) continue;
        function_name = info.name;
        const absl::StatusOr<Function> function = program.GetFunction(info.name);
        error.Update(function.ok() ? function->Call({}, call_options).status() : function.status());
        if (function.ok()) called.push_back({*function});
      }
      error.Update(ExpectAllChecksRan(program, checks_run));
      if (error.ok() && failures.empty()) error = Attempt([&] { CheckMemoryOf(called); });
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

  // The checks have passed in a plain run, where unset memory holds zeros. They must not need
  // those. Some of IREE's own tests leave the start of a maximum unset, which any low value serves.
  void CheckMemoryOf(const std::vector<Invocation>& functions) {
    std::vector<Invocation> calls;  // Those before this one have left state behind.
    for (const Invocation& function : functions) {
      calls.push_back(function);
      const TrialRun run = RunCalls(calls, settings_.call_options).On(test_.engine);
      if (run.observation().calls.empty() && run.WithOtherFill().observation().calls.empty())
        ResultsOf(run, function);
      const absl::Status status = Try([&] { RequireSetMemoryOfRightRun(run); });
      if (!status.ok()) outcome_.warnings.push_back(Message(status));
      if (!run.version->has_state()) calls.pop_back();
    }
  }

  void RunSmoke() {
    Setup setup = SetUpFile(test_.path, options_);
    setup.options.engine = Engine::kInterpreter;
    const std::vector<Invocation> calls =
        PrepareRequests(Take(Program::Load(test_.path, setup.options)), setup);
    const TrialRun run = RunCalls(calls, settings_.call_options);
    const std::vector<Tensor>& expected = ResultsOf(run, calls.back());
    if (expected.empty()) FailInvalid("nothing to test: '{}' gives no results", test_.path);
    RequireSetMemory(run);
    for (size_t index = 0; index < expected.size(); ++index) {
      if (CountFinite(expected[index]) < expected[index].element_count()) {
        FailMismatch(fmt::format("result[{}] is not finite", index));
      }
    }
    const Judgement judgement = Judge(run, run.On(Engine::kJit), settings_.tolerance);
    Check(judgement.fault);
    outcome_.mismatches = judgement.mismatches;
    if (judgement.differs()) FailMismatch(judgement.reason);
  }

  const GoldenTest& test_;
  const std::string folder_ = test_.program ? test_.path : FolderOf(test_.path);
  const ToolOptions& settings_;
  Options options_;
  TestOutcome& outcome_;
  std::mutex output_mutex_;
};

}  // namespace

ToolOptions StartClock(const TestOptions& settings) {
  ToolOptions timed = settings;
  if (settings.time_limit) {
    const auto end = std::chrono::steady_clock::now() + *settings.time_limit;
    timed.call_options.deadline = std::min(end, settings.call_options.deadline.value_or(end));
  }
  return timed;
}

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
      outcomes[index] = RunTest(tests[index], StartClock(settings));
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
