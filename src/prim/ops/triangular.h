// Triangular matrices, in the last two axes. These ops compute in f64, and give that.
#pragma once

#include "src/prim/builder.h"

namespace runir::prim {

// Ones on each diagonal.
View Identity(Builder& b, const Dims& shape);
// The greatest magnitude along `axes`, kept finite and above zero. Dividing by it keeps squares in
// range.
View ScaleAlong(Builder& b, const View& x, const Dims& axes);
// The position of the first zero on each diagonal, from 1; else 0. It is an i32.
View FirstZeroPivot(Builder& b, const View& a);

// The lower factor, from the lower triangle of `a`. It has NaNs unless `a` is positive definite.
View Cholesky(Builder& b, const View& a);
// The x for which lower * x = sides. Only the lower triangle is read.
View SolveLower(Builder& b, const View& lower, const View& sides, bool unit_diagonal);
View SolveUpper(Builder& b, const View& upper, const View& sides);

// With row pivoting, as by LAPACK's getrf.
struct LuFactors {
  View packed;  // The upper factor, and below it the lower one, whose diagonal is ones.
  View pivots;  // For each step, the row that it swapped with, from 0. These two are i32.
  View order;   // For each row of the product, which row of the matrix it is.
};
LuFactors FactorLu(Builder& b, const View& a);

// A QR factorisation, as by LAPACK's geqrf. Q is the product of the reflections 1 - tau v v'.
struct Reflections {
  View packed;  // R, and below it each v, whose element on the diagonal is 1.
  View taus;
};
Reflections ReflectToUpper(Builder& b, const View& a);
// The first `columns` of Q.
View MultiplyReflections(Builder& b, const Reflections& reflections, int64_t columns);

}  // namespace runir::prim
