// Elementary functions in vector code. docs/accuracy.md has their measured errors.
#pragma once

#include "jit/vector/vec.h"

namespace runir::jit::vec {

// These take f32 or f64.
Vec Exp(Vec x);
Vec Expm1(Vec x);
Vec Log(Vec x);
Vec Log1p(Vec x);
Vec Tanh(Vec x);

// These take f32.
Vec Exp2(Vec x);
Vec Log2(Vec x);
Vec Log10(Vec x);
Vec Pow(Vec x, Vec y);
Vec Sin(Vec x);
Vec Cos(Vec x);
Vec Tan(Vec x);
Vec Erf(Vec x);
Vec Erfc(Vec x);
// For an `x` that is NaN or at most zero.
Vec ExpOfNonPositive(Vec x);

}  // namespace runir::jit::vec
