// Singular values and eigenvalues of real matrices, in the last two axes. These ops compute in f64,
// and give that. The sign of each vector is arbitrary.
#pragma once

#include <utility>

#include "src/prim/builder.h"

namespace runir::prim {

// a = left * diagonal(values) * right', and the values descend.
struct SingularFactors {
  View left;
  View values;
  View right;
};
// With `is_full` both factors are square. Otherwise they have a column for each value.
SingularFactors FactorSingular(Builder& b, const View& a, bool is_full);

// The ascending eigenvalues of the symmetric matrix whose lower triangle is given, and the
// eigenvectors as columns.
std::pair<View, View> Diagonalize(Builder& b, const View& lower);

}  // namespace runir::prim
