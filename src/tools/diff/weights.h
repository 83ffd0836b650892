// Giving each version of a function the made-up weights of the one before. Everything here throws
// an Error.
#pragma once

#include <string>

#include "runir/diff.h"
#include "src/made_up/matching.h"
#include "src/tools/compare/baseline.h"

namespace runir::tools {

struct WeightedVersion {
  VersionPtr version;
  // Also the globals that have no initial value, since zeros would hide all that they multiply.
  made_up::HeldWeights weights;
};

// With weights of its own, or with those that its program has been given already.
WeightedVersion WithOwnWeights(const Function& function, const DiffOptions& settings);

// The same function with the same weights, in another program of the same text.
VersionPtr Transplant(const FunctionVersion& version, const Program& program,
                      const DiffOptions& settings);

// The ways in which a function may hold the weights of an earlier version.
class Inheritance {
 public:
  // All three must outlive it.
  Inheritance(const WeightedVersion& earlier, const Function& function,
              const DiffOptions& settings);

  const std::vector<made_up::Reading>& readings() const { return matching_.readings; }
  WeightedVersion Apply(const made_up::Reading& reading) const;

  // Why the two may differ under every reading, although the pass is right. Empty if they may not.
  std::string Doubt() const;

 private:
  const WeightedVersion& earlier_;
  const Function& function_;
  const DiffOptions& settings_;
  made_up::HeldWeights weights_;
  made_up::HeldWeights sources_;  // The earlier weights, and the real ones that are now elided.
  bool has_guessed_names_ = false;
  made_up::Matching matching_;
};

}  // namespace runir::tools
