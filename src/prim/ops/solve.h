// Linear systems and determinants, by LU factorisation.
#pragma once

#include "src/prim/builder.h"

namespace runir::prim {

// All of these have the operands' common batch shape, and are in f64.
struct Elimination {
  View solution;
  View sign;           // Of the determinant,
  View log_magnitude;  // and the logarithm of its absolute value.
  View first_zero;     // The first column that has no pivot, from 1; else 0.
};

// Both are matrices in their last two axes, and `matrix` is square.
Elimination Solve(Builder& b, const View& matrix, const View& sides);

}  // namespace runir::prim
