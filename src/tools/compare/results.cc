#include "src/tools/compare/results.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runir/tensor_io.h"
#include "runtime/convert.h"

namespace runir::tools {
namespace {

constexpr int kMapRows = 48;
constexpr int kMapColumns = 96;
constexpr size_t kMostExplained = 3;

}  // namespace

bool HaveSameBits(const Tensor& a, const Tensor& b) {
  return a.type().signless() == b.type().signless() && a.shape() == b.shape() &&
         (a.data() == b.data() || BytesOf(a) == BytesOf(b));
}

Tensor WithIntegerTypeOf(const Tensor& like, const Tensor& tensor) {
  if (like.type().is_float() || tensor.type().is_float()) return tensor;
  return ConvertTensor(tensor, like.type()).value_or(tensor);
}

std::vector<ResultMismatch> CompareResults(const std::vector<Tensor>& actual,
                                           const std::vector<Tensor>& expected,
                                           const std::vector<Tolerance>& tolerances) {
  std::vector<ResultMismatch> mismatches;
  for (int index = 0; index < std::ssize(actual); ++index) {
    const Tensor wanted = WithIntegerTypeOf(actual[index], expected[index]);
    const Comparison comparison = Compare(actual[index], wanted, tolerances[index]);
    if (comparison.matches) continue;
    mismatches.push_back({index, comparison.explanation});
    if (comparison.mismatched_elements > 0) {
      mismatches.back().map =
          api::MapErrors(actual[index], wanted, tolerances[index], kMapRows, kMapColumns);
    }
  }
  return mismatches;
}

std::string LabelOf(const ResultMismatch& mismatch) {
  return mismatch.name.empty() ? fmt::format("result[{}]", mismatch.index) : mismatch.name;
}

std::string Describe(const std::vector<ResultMismatch>& mismatches) {
  std::string text;
  for (size_t count = 0; count < mismatches.size(); ++count) {
    const ResultMismatch& mismatch = mismatches[count];
    if (count < kMostExplained) {
      text +=
          fmt::format("{}{}: {}", count > 0 ? "\n" : "", LabelOf(mismatch), mismatch.explanation);
    } else {
      text += (count > kMostExplained ? ", " : "\nthese differ too: ") + LabelOf(mismatch);
    }
  }
  return text;
}

int64_t CountFinite(const Tensor& tensor) {
  if (!tensor.type().is_float()) return tensor.element_count();
  int64_t count = 0;
  for (int64_t position = 0; position < tensor.element_count(); ++position) {
    count += std::isfinite(tensor.GetDouble(position));
  }
  return count;
}

}  // namespace runir::tools
