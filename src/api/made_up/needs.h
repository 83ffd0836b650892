#pragma once

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "src/api/made_up/value_flow.h"

namespace runir::api {

// What the elements of a value must be like, for the ops that they reach to work.
struct Need {
  bool positive = false;          // It reaches a square root or a logarithm.
  bool shape = false;             // It feeds a shape or an axis.
  bool index_arithmetic = false;  // An index is computed from it.
  bool divisor = false;           // It divides, or is a shift count.
  bool mask = false;              // It is an integer that becomes a float.
  int64_t bound = 0;              // If not zero, it is an index into an axis of this extent.

  friend bool operator==(const Need&, const Need&) = default;
};

// By ir::Value, or by the ir::Op of a global. A value that needs nothing may be absent.
using Needs = absl::flat_hash_map<ValueFlow::Node, Need>;

Needs FindNeeds(const ir::Module& module);

}  // namespace runir::api
