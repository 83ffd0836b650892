// Whether two runs differ by more than rounding. docs/tolerances.md gives the rules.
#pragma once

#include <string>
#include <vector>

#include "runir/compare.h"
#include "src/tools/compare/outputs.h"

namespace runir::tools {

struct Judgement {
  // From the best to the worst.
  enum class Kind : uint8_t { kSame, kUnsettled, kDiffers };

  bool differs() const { return kind == Kind::kDiffers; }

  Kind kind = Kind::kSame;
  std::string reason;  // Empty if they are the same.
  double error = 0;    // The largest in any float, as a Yardstick gives it.

  // The rest tell of a difference.
  TrialRun good;  // If the bad one reads unset memory, that same version under another fill.
  TrialRun bad;
  std::vector<ResultMismatch> mismatches;
  std::vector<OutputPair> wrong_outputs;
  absl::Status fault;
  bool reads_unset_memory = false;
  bool has_equal_values = false;  // It lies in the sign of a zero, or in an assert.
};

// Whether a right pass may change all that the trial shows, so that it is not worth running.
bool IsExcused(const Trial& trial, const FunctionVersion& good, const FunctionVersion& bad);

// The runs are of one trial, and the good one ended at least one call. They are of two versions, or
// of one on two engines. Throws if the bad one cannot be run.
Judgement Judge(const TrialRun& good, const TrialRun& bad, const ToleranceOverride& override);

// A difference if what the run gives depends on what unset memory holds.
Judgement JudgeUnsetMemory(const TrialRun& run);

// Whether the two give the same to the last bit.
bool AreIdentical(const TrialRun& a, const TrialRun& b);

}  // namespace runir::tools
