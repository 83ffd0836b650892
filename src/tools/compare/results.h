// Judging one run's results against another's.
#pragma once

#include <string>
#include <vector>

#include "runir/compare.h"
#include "src/api/mismatch.h"

namespace runir::tools {

bool HaveSameBits(const Tensor& a, const Tensor& b);

// `tensor` with the integer type of `like`, if both hold integers and the values fit. Files and
// passes both change the widths of integers.
Tensor WithIntegerTypeOf(const Tensor& like, const Tensor& tensor);

// The lists are of one length.
std::vector<ResultMismatch> CompareResults(const std::vector<Tensor>& actual,
                                           const std::vector<Tensor>& expected,
                                           const std::vector<Tolerance>& tolerances);

// Such as "result[0]".
std::string LabelOf(const ResultMismatch& mismatch);

// The first few in full, as "result[0]: ...", and the labels of the rest.
std::string Describe(const std::vector<ResultMismatch>& mismatches);

int64_t CountFinite(const Tensor& tensor);

}  // namespace runir::tools
