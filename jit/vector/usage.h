#pragma once

#include <cstdint>
#include <vector>

#include "jit/vector/expression.h"

namespace runir::jit::vec {

// What the rest of an expression does with one term's value.
struct Usage {
  int count = 0;
  int32_t last_user = -1;          // -1 for a result.
  bool zero_sign_matters = false;  // Whether +0 in place of -0 could change a result.
  bool ulp_matters = false;        // Whether it reaches a rounding to integers, or a comparison.
};

std::vector<Usage> FindUsage(const Expression& expression);

}  // namespace runir::jit::vec
