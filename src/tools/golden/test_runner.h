#pragma once

#include <functional>
#include <string>
#include <vector>

#include "src/tools/compare/results.h"
#include "src/tools/golden/test_list.h"

namespace runir::tools {

struct TestSettings {
  Options options;  // Its engine does not count, and its notes and prints go into the outcomes.
  CallOptions call_options;
  ToleranceOverride tolerance;
};

struct TestOutcome {
  std::string name;
  bool is_skipped = false;
  absl::Status status;  // kFailedPrecondition for a mismatch or a failed check.
  std::vector<ResultMismatch> mismatches;
  int64_t checks = 0;
  std::vector<std::string> warnings;  // What weakens a test, even if it passes.
  std::string output;                 // The program's notes, and what it printed.
  double seconds = 0;
};

TestOutcome RunTest(const Test& test, const TestSettings& settings);

// Runs `jobs` tests at once. The callbacks are never called from two threads at once, and
// `on_end` gets the outcomes in order.
std::vector<TestOutcome> RunTests(const std::vector<Test>& tests, const TestSettings& settings,
                                  int jobs, const std::function<void(int done)>& on_progress,
                                  const std::function<void(const TestOutcome&)>& on_end);

}  // namespace runir::tools
