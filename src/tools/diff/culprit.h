// Finding the op at which two versions of a function part ways.
#pragma once

#include <optional>
#include <vector>

#include "src/tools/compare/history.h"
#include "src/tools/graph.h"

namespace runir::tools {

// One of the two versions, with what it computed.
struct Witness {
  const ir::Module& module;
  const History& history;
  std::vector<int> wrong_results;
};

// `share` is the part of a result's scale by which rounding may change it.
std::optional<Culprit> FindCulprit(const Witness& good, const Witness& bad, double share);

}  // namespace runir::tools
