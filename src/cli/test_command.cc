#include <algorithm>

#include "src/cli/console.h"
#include "src/cli/session.h"

namespace runir::cli {
namespace {

struct TestOutcome {
  std::string name;
  int64_t checks = 0;
  std::vector<std::string> errors;
  int exit_code = kExitSuccess;
};

TestOutcome RunChecks(const Program& program, const std::string& function_name,
                      CallOptions options) {
  TestOutcome outcome;
  const auto fail = [&outcome](const absl::Status& status, int exit_code) {
    outcome.errors.emplace_back(status.message());
    if (outcome.exit_code == kExitSuccess) outcome.exit_code = exit_code;
  };
  options.on_check = [&](const absl::Status& status) {
    ++outcome.checks;
    if (!status.ok()) fail(status, kExitMismatch);
  };
  const absl::StatusOr<Function> function = program.GetFunction(function_name);
  const absl::Status status =
      function.ok() ? function->Call({}, options).status() : function.status();
  if (!status.ok()) fail(status, ExitCodeOf(status));
  return outcome;
}

class TestCommand final : public Command {
 public:
  Flags MakeFlags() override { return session_.ProgramFlags(); }

  int Run(const std::vector<std::string>& operands) override {
    if (operands.empty()) FailUsage("name a file to test");
    session_.Start();
    for (const std::string& path : operands) TestFile(path);

    int64_t checks = 0;
    int64_t failed = 0;
    int exit_code = kExitSuccess;
    for (const TestOutcome& outcome : outcomes_) {
      checks += outcome.checks;
      failed += !outcome.errors.empty();
      if (exit_code == kExitSuccess || outcome.exit_code == kExitMismatch)
        exit_code = outcome.exit_code;
    }
    if (checks == 0 && failed == 0) FailUsage("nothing to test: no check.* op ran");
    Report(checks, failed);
    return exit_code;
  }

 private:
  // As in IREE, each public function without arguments is a test.
  void TestFile(const std::string& path) {
    const Document document = Take(Document::Open(path));
    const int chosen = session_.options().dump;
    const int count = chosen == Options::kFirstRunnableDump ? document.dump_count() : 1;
    for (int number = 1; number <= count; ++number) {
      Options options = session_.options();
      if (chosen == Options::kFirstRunnableDump) options.dump = number;
      const Program program = Take(Program::Load(document, std::move(options)));
      for (const FunctionInfo& function : Take(program.Inspect()).functions) {
        if (!function.is_public || !function.arguments.empty()) continue;
        TestOutcome outcome = RunChecks(program, function.name, session_.call_options());
        outcome.name = fmt::format("{}:@{}", path, function.name);
        if (!session_.wants_json()) {
          PrintLine("{} {}", outcome.errors.empty() ? "ok  " : "FAIL", outcome.name);
        }
        std::ranges::for_each(outcome.errors, PrintError);
        outcomes_.push_back(std::move(outcome));
      }
    }
  }

  void Report(int64_t checks, int64_t failed) const {
    const int64_t passed = std::ssize(outcomes_) - failed;
    if (!session_.wants_json()) {
      return PrintLine("{} passed, {} failed ({})", passed, failed, Counted(checks, "check"));
    }
    const Json tests = Json::Array(outcomes_, [](const TestOutcome& outcome) {
      return Json::Object(
          {{"name", outcome.name}, {"checks", outcome.checks}, {"errors", outcome.errors}});
    });
    session_.Summary().Set("passed", passed).Set("failed", failed).Set("tests", tests).Print();
  }

  Session session_;
  std::vector<TestOutcome> outcomes_;
};

}  // namespace

Subcommand TestSubcommand() {
  return {"test", "PATH...", "Runs files that hold check.* ops",
          "  run-ir test checks.mlir --engine=interp", MakeCommand<TestCommand>};
}

}  // namespace runir::cli
