// How two tensors differ. Each function takes tensors of one shape and of comparable types.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runir/compare.h"
#include "runtime/dims.h"

namespace runir::api {

// Of a row-major position.
Dims Coordinates(const Dims& shape, int64_t position);

bool IsClose(double actual, double expected, Tolerance tolerance);
bool ElementMatches(const Tensor& actual, const Tensor& expected, int64_t position,
                    Tolerance tolerance);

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

ErrorMap MapErrors(const Tensor& actual, const Tensor& expected, Tolerance tolerance, int most_rows,
                   int most_columns);

// A line that names the first wrong element, and then indented lines on the errors' sizes and
// places. Some element must be wrong.
std::string ExplainMismatch(const Tensor& actual, const Tensor& expected, Tolerance tolerance);

}  // namespace runir::api
