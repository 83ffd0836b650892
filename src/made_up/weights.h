// Telling which constants without data are the same weight in each dump of a log, although passes
// rename, reorder, reshape and transpose them.
#pragma once

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "runtime/dims.h"
#include "src/ir/module.h"
#include "src/made_up/needs.h"
#include "src/prim/layout.h"

namespace runir::made_up {

// A weight with a name is known by it. One without is made up as the tensor that a pass would fold
// from the constant and from the reshapes and transposes that lead to its first real use.
struct Weight {
  WeightKind kind = WeightKind::kMatrix;  // Of floats.
  Need need;
  // Among the nameless weights of its kind, element type and count, by first real use.
  int64_t number = 0;
  Dims folded_shape;
  // Walked in row-major order, it gives each element's position in the folded tensor.
  prim::Layout positions;
  int64_t use_order = -1;  // Among all the nameless weights, by first real use.
};

// By the op that holds the constant. Nameless ones that nothing uses are absent.
using Weights = absl::flat_hash_map<const ir::Op*, Weight>;

Weights FindWeights(const analysis::ModuleFacts& facts, const Needs& needs);

}  // namespace runir::made_up
