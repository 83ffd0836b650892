// How two tensors differ. Each function takes tensors of one shape and of comparable types.
#pragma once

#include <cstdint>
#include <string>

#include "runir/compare.h"
#include "runtime/dims.h"

namespace runir::api {

// Of a row-major position.
Dims Coordinates(const Dims& shape, int64_t position);

bool IsClose(double actual, double expected, Tolerance tolerance);
bool ElementMatches(const Tensor& actual, const Tensor& expected, int64_t position,
                    Tolerance tolerance);

ErrorMap MapErrors(const Tensor& actual, const Tensor& expected, Tolerance tolerance, int most_rows,
                   int most_columns);

// A line that names the first wrong element, and then indented lines on the errors' sizes and
// places. Some element must be wrong.
std::string ExplainMismatch(const Tensor& actual, const Tensor& expected, Tolerance tolerance);

}  // namespace runir::api
