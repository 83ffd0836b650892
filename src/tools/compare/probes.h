// The trials on which the versions of one function are compared.
#pragma once

#include <string>
#include <vector>

#include "runir/diff.h"
#include "src/made_up/inputs.h"
#include "src/tools/compare/version.h"

namespace runir::tools {

// Everything here throws an Error.
class Probes {
 public:
  // Prepares the calls that were asked for, and adds to `notes`. The settings must outlive it.
  Probes(Function reference, const DiffOptions& settings, std::vector<std::string>& notes);

  const Invocation& call() const { return calls_.back(); }
  // The one that was asked for.
  const TrialPtr& first() const { return first_; }
  // Those that are tried besides, or whose further rounds are.
  std::vector<InputSet> sets() const;

  // They also fit `versions`, and probe their tiles and thresholds. None if they cannot be made.
  std::vector<TrialPtr> Make(InputSet set, made_up::Rounds wanted,
                             std::vector<Function> versions = {}) const;
  // The first, after calls of the functions that write what this one reads. It may have none.
  TrialPtr AfterWriters() const;

 private:
  const DiffOptions* settings_;
  Function reference_;
  std::vector<Invocation> calls_;
  TrialPtr first_;
};

// `trial` with its buffers in each other place where a caller of both versions may put them.
std::vector<TrialPtr> OtherPlacements(const Trial& trial, const FunctionVersion& good,
                                      const FunctionVersion& bad);
// Whether both must agree on its placement.
bool SuitsPlacement(const Trial& trial, const FunctionVersion& good, const FunctionVersion& bad);
// A line for the user, with its line break first. Empty for the usual placement.
std::string DescribePlacement(const Trial& trial, const FunctionInfo& function);

}  // namespace runir::tools
