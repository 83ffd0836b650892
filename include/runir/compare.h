#pragma once

#include <cstdint>
#include <string>

#include "runir/tensor.h"

namespace runir {

// A float passes if |actual - expected| <= atol + rtol * |expected|. NaN equals NaN, an infinity
// equals only itself, and integers compare by their bits.
struct Tolerance {
  double atol = 0;
  double rtol = 0;

  // rtol 1e-5; atol 1e-4, but 1e-3 for f16 and 1e-2 for bf16.
  static Tolerance For(ElementType type);
};

struct Comparison {
  bool matches = false;
  int64_t mismatched_elements = 0;
  // Whether the tolerance is so loose for these values that a result of zeros would match too.
  bool zeros_would_match = false;
  // Empty if it matches.
  std::string explanation;
};

// The shapes must be equal. Floats of different types compare by value.
Comparison Compare(const Tensor& actual, const Tensor& expected, Tolerance tolerance);

}  // namespace runir
