// Finding the op at which two versions of a function part ways.
#pragma once

#include <optional>
#include <vector>

#include "src/tools/diff/history.h"
#include "src/tools/graph.h"

namespace runir::tools {

struct Version {
  const ir::Module& module;
  const History& history;
  std::vector<int> wrong_results;
};

// `share` is the part of a result's scale by which rounding may change it.
std::optional<Culprit> FindCulprit(const Version& good, const Version& bad, double share);

}  // namespace runir::tools
