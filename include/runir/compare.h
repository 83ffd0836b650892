#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "runir/tensor.h"

namespace runir {

// A float passes if |actual - expected| <= atol + rtol * |expected|. NaN equals NaN, an infinity
// equals only itself, and integers compare by their bits.
struct Tolerance {
  double atol = 0;
  double rtol = 0;

  // rtol 1e-5; atol 1e-4, but 1e-3 for f16, 1e-2 for bf16, and 0 for floats of up to 8 bits.
  static Tolerance For(ElementType type);
};

// Gives the tolerance to use in place of `defaults`, as flags may ask.
using ToleranceOverride = std::function<Tolerance(ElementType type, Tolerance defaults)>;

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

// The errors as a matrix, whose columns are the last axis longer than 1, and whose rows are all the
// axes before that.
struct ErrorMap {
  struct Cell {
    int64_t elements = 0;
    int64_t wrong = 0;
    double largest = 0;  // Infinite where a NaN or an infinity is wrong.
  };

  static constexpr int kExact = INT32_MIN;
  static constexpr int kNotFinite = INT32_MAX;

  int64_t matrix_rows = 0;
  int64_t matrix_columns = 0;
  int64_t rows_per_cell = 1;
  int64_t columns_per_cell = 1;
  int64_t columns = 0;  // Of cells.
  std::vector<Cell> cells;
  // By the floor of the error's logarithm to base 10.
  std::map<int, Cell> histogram;
};

// One of a function's results that is not what it should be.
struct ResultMismatch {
  int index = 0;
  std::string explanation;
  ErrorMap map;  // Empty if the types differ.
  // Set if it is no result, but a buffer of the caller's, a global or printed text, or if it comes
  // from a later call than the first.
  std::string name;
};

}  // namespace runir
