#include <algorithm>
#include <filesystem>

#include "absl/strings/numbers.h"
#include "runtime/thread_pool.h"
#include "src/cli/console.h"
#include "src/cli/session.h"
#include "src/cli/tolerance_flags.h"
#include "src/tools/golden/record.h"
#include "src/tools/report/report.h"

namespace runir::cli {
namespace {

using tools::Report;
using tools::Test;
using tools::TestOutcome;

// Beyond this, the tests that pass would bury those that fail.
constexpr size_t kMostPassesListed = 40;

const char* StatusName(const TestOutcome& outcome) {
  return outcome.is_skipped ? "skipped" : outcome.status.ok() ? "passed" : "failed";
}

Report::Row RowOf(const TestOutcome& outcome) {
  using Kind = Report::Row::Kind;
  const std::string message = outcome.is_skipped ? "the case does not list this engine"
                                                 : std::string(outcome.status.message());
  const std::filesystem::path name = outcome.name;
  return {.group = name.has_parent_path() ? name.parent_path() : ".",
          .name = name.filename(),
          .kind = outcome.is_skipped                           ? Kind::kSkipped
                  : outcome.status.ok()                        ? Kind::kGood
                  : absl::IsFailedPrecondition(outcome.status) ? Kind::kMismatch
                                                               : Kind::kError,
          .status = StatusName(outcome),
          .remark = tools::Headline(message),
          .details = message,
          .mismatches = outcome.mismatches,
          .output = outcome.output,
          .seconds = outcome.seconds};
}

class TestCommand final : public Command {
 public:
  Flags MakeFlags() override {
    using Text = const std::string&;
    return Join({
        {{"--filter", "PATTERN", "Only tests whose names hold this; * and ? are wildcards",
          [this](Text v) { filters_.push_back(v); }},
         {"--shard", "I/N", "Only the I-th of N shares of the cases, from 1",
          [this](Text v) { SetShard(v); }},
         {"--jobs", "N", "How many tests run at once. Default: as many as --threads",
          [this](Text v) { jobs_ = ParseInteger(v, 1, 1024); }},
         Switch("--update", update_, "Accepts new results as the expected ones"),
         Switch("--smoke", smoke_, "Also runs files with no answer, on both engines"),
         TextFlag("--junit", "FILE", junit_, "Writes JUnit XML"),
         TextFlag("--report", "FILE.html", report_, "Writes a page that shows each mismatch")},
        tolerances_.MakeFlags(),
        session_.ProgramFlags(),
    });
  }

  int Run(const std::vector<std::string>& operands) override {
    if (operands.empty()) FailUsage("name a folder of cases, or a file, to test");
    const bool make_up_missing = session_.options().make_up_missing;
    session_.Start();
    settings_ = {session_.options(), session_.call_options(), tolerances_.AsOverride()};
    // A case that brings parameters must bring them all.
    settings_.options.make_up_missing = make_up_missing;
    settings_.options.pool = Take(MakeThreadPool(settings_.options.threads));

    for (const tools::TestGroup& group : ChooseGroups(operands)) {
      if (update_) Update(group);
      tests_.insert(tests_.end(), group.tests.begin(), group.tests.end());
    }
    outcomes_ = tools::RunTests(
        tests_, settings_, jobs_ > 0 ? jobs_ : settings_.options.pool->threads(),
        [this](int done) { SetProgress(done, std::ssize(tests_)); },
        [this](const TestOutcome& outcome) { Print(outcome); });
    Summarise();
    return ExitCode();
  }

 private:
  void SetShard(const std::string& text) {
    const size_t slash = text.find('/');
    if (slash == std::string::npos || !absl::SimpleAtoi(text.substr(0, slash), &shard_) ||
        !absl::SimpleAtoi(text.substr(slash + 1), &shards_) || shard_ < 1 || shard_ > shards_) {
      FailUsage("'{}' is not I/N, with I from 1 to N", text);
    }
  }

  std::vector<tools::TestGroup> ChooseGroups(const std::vector<std::string>& paths) {
    auto [groups, without_answers] = tools::FindTests(paths, {session_.chosen_engine(), smoke_});
    if (without_answers > 0) {
      session_.Note(
          fmt::format("passed over {} with no case.json and no check.* op; --smoke runs such",
                      Counted(without_answers, "file")));
    }
    if (groups.empty())
      FailUsage("nothing to test: found no case.json, and no file with check.* ops");
    tools::Filter(groups, filters_);
    if (groups.empty()) FailUsage("nothing to test: no test's name matches --filter");
    if (std::ranges::all_of(groups, [](const tools::TestGroup& group) {
          return std::ranges::all_of(group.tests, &Test::is_skipped);
        })) {
      FailUsage("nothing to test: no case lists that engine");
    }
    tools::Shard(groups, shard_, shards_);
    if (groups.empty()) session_.Note("this shard is empty: there are more shards than cases");
    return groups;
  }

  // From the first form alone. The others must then agree with it.
  void Update(const tools::TestGroup& group) {
    const Test& first = group.tests.front();
    if (first.kind != Test::Kind::kCase || first.is_skipped) return;
    const absl::Status status = tools::Attempt([&] {
      if (!tools::UpdateCase(first.path, first.engine, settings_)) return;
      updated_.push_back(group.path);
      if (!session_.wants_json()) PrintLine("updated {}", group.path);
    });
    if (status.ok()) return;
    PrintError(fmt::format("cannot update {}: {}", group.path, std::string(status.message())));
    update_status_.Update(status);
  }

  void Print(const TestOutcome& outcome) {
    for (const std::string& warning : outcome.warnings) session_.Note(warning);
    if (session_.wants_json()) return;
    if (!outcome.status.ok()) {
      PrintLine("FAIL {}\n{}{}", outcome.name, outcome.output,
                std::string(outcome.status.message()));
    } else if (tests_.size() <= kMostPassesListed) {
      PrintLine("{} {}", outcome.is_skipped ? "skip" : "ok  ", outcome.name);
    }
  }

  void Summarise() const {
    const auto count = [this](std::string_view status) {
      return int64_t{std::ranges::count(outcomes_, status, StatusName)};
    };
    Report report = {.title = "run-ir test",
                     .summary = fmt::format("{} passed, {} failed, {} skipped", count("passed"),
                                            count("failed"), count("skipped")),
                     .group_heading = "Case",
                     .name_heading = "Test"};
    for (const TestOutcome& outcome : outcomes_) report.rows.push_back(RowOf(outcome));
    if (!junit_.empty()) Check(WriteFile(junit_, tools::ToJUnit(report)));
    if (!report_.empty()) Check(WriteFile(report_, tools::ToHtml(report)));
    if (!session_.wants_json()) return PrintLine("{}", report.summary);
    const Json tests = Json::Array(outcomes_, [](const TestOutcome& outcome) {
      return Json::Object(
          {{"name", outcome.name},
           {"status", StatusName(outcome)},
           {"message", outcome.status.ok() ? Json() : std::string(outcome.status.message())},
           {"checks", outcome.checks},
           {"output", outcome.output},
           {"seconds", outcome.seconds}});
    });
    session_.Summary()
        .Set("passed", count("passed"))
        .Set("failed", count("failed"))
        .Set("skipped", count("skipped"))
        .Set("updated", updated_)
        .Set("tests", tests)
        .Print();
  }

  // A mismatch outranks other failures.
  int ExitCode() const {
    absl::Status chief = update_status_;
    for (const TestOutcome& outcome : outcomes_) {
      if (absl::IsFailedPrecondition(outcome.status) && update_status_.ok()) return kExitMismatch;
      chief.Update(outcome.status);
    }
    return ExitCodeOf(chief);
  }

  Session session_;
  ToleranceFlags tolerances_;
  std::vector<std::string> filters_;
  int shard_ = 1;
  int shards_ = 1;
  int jobs_ = 0;
  bool update_ = false;
  bool smoke_ = false;
  std::string junit_;
  std::string report_;

  tools::TestSettings settings_;
  std::vector<Test> tests_;
  std::vector<TestOutcome> outcomes_;
  std::vector<std::string> updated_;
  absl::Status update_status_;
};

}  // namespace

Subcommand TestSubcommand() {
  return {
      "test", "PATH...", "Runs golden cases, and files that hold check.* ops",
      "  run-ir test cases/                     every case under it, on both engines\n"
      "  run-ir test cases/ --engine=jit --shard=1/4 --junit=results.xml --report=results.html\n"
      "  run-ir test cases/ --filter=attention --update\n"
      "  run-ir test checks.mlir",
      MakeCommand<TestCommand>};
}

}  // namespace runir::cli
