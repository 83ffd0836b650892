#pragma once

#include "absl/container/flat_hash_set.h"
#include "src/analysis/module_facts.h"

namespace runir::analysis {

// The integer values of a module that feed a shape, an axis or index arithmetic, directly or by way
// of other integer values. Those that only choose elements, as in a gather, are not among them.
absl::flat_hash_set<const ir::Value*> FindShapeSources(const ModuleFacts& facts);

}  // namespace runir::analysis
