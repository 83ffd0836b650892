// Finding the op at which two versions of a function part ways.
#pragma once

#include <optional>
#include <vector>

#include "src/tools/diff/history.h"
#include "src/tools/graph.h"

namespace runir::tools {

struct Culprit {
  // The earliest op of the bad version whose result leads to a wrong result, and has no counterpart
  // in the good version.
  OpPlace op;
  // The first step in its regions that the good version does not take.
  std::optional<OpPlace> step;
  // The earliest op of the good version whose result the bad version no longer computes.
  std::optional<OpPlace> lost;
  // If `lost` has become several ops, the last of them. The fault lies from `op` to this.
  std::optional<OpPlace> last;
  // Constants that `op` uses, and that have no counterpart either.
  std::vector<OpPlace> operands;
  // Whether `op` is simply the one that faults.
  bool faults = false;
};

struct Version {
  const ir::Module& module;
  const History& history;
  std::vector<int> wrong_results;
};

// `share` is the part of a result's scale by which rounding may change it.
std::optional<Culprit> FindCulprit(const Version& good, const Version& bad, double share);

}  // namespace runir::tools
