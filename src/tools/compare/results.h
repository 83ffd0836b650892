// Judging one run's results against another's.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runir/compare.h"
#include "runir/program.h"
#include "src/api/mismatch.h"

namespace runir::tools {

// The size of a tensor's values: their largest finite magnitude. The huge numbers with which masks
// stand in for infinity are left out, or they would excuse any error.
double ScaleOf(const Tensor& tensor);
// The least magnitude that counts as such a number.
double StandInForInfinity(ElementType type);

// The share of a result's scale that rounding may change: 1e-4, or more if the program computes
// with 16-bit floats.
double RoundingShare(const Program& program);

// `share` of the scale of `expected`, which an override may replace.
Tolerance ScaledTolerance(const Tensor& expected, double share,
                          const ToleranceOverride& override = {});

// `tensor` with the integer type of `like`, if both hold integers and the values fit. Files and
// passes both change the widths of integers.
Tensor WithIntegerTypeOf(const Tensor& like, const Tensor& tensor);

// The lists are of one length.
std::vector<ResultMismatch> CompareResults(const std::vector<Tensor>& actual,
                                           const std::vector<Tensor>& expected,
                                           const std::vector<Tolerance>& tolerances);

// The first few in full, as "result[0]: ...", and the numbers of the rest.
std::string Describe(const std::vector<ResultMismatch>& mismatches);

int64_t CountFinite(const Tensor& tensor);

}  // namespace runir::tools
