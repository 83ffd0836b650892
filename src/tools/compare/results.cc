#include "src/tools/compare/results.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runir/tensor_io.h"
#include "runtime/float_format.h"
#include "src/analysis/graph.h"
#include "src/api/access.h"

namespace runir::tools {
namespace {

constexpr int kMapRows = 48;
constexpr int kMapColumns = 96;
constexpr size_t kMostExplained = 3;

double ShareFor(ElementType type) {
  return FormatOf(type.is_float() ? type : kF32).scaled_tolerance;
}

}  // namespace

double StandInForInfinity(ElementType type) {
  const FloatFormat* format = FindFloatFormat(type);
  return format != nullptr && format->has_infinity() ? std::min(format->largest(), 1e30) : 1e30;
}

double ScaleOf(const Tensor& tensor) {
  double scale = 0;
  for (int64_t position = 0; position < tensor.element_count(); ++position) {
    const double magnitude = std::abs(tensor.GetDouble(position));
    if (magnitude > scale && magnitude < StandInForInfinity(tensor.type())) scale = magnitude;
  }
  return scale;
}

double RoundingShare(const Program& program) {
  double share = ShareFor(kF32);
  const analysis::ModuleFacts& facts = api::Access::FactsOf(program);
  ir::Walk(facts.module().root(), [&](const ir::Op& op) {
    for (const ir::Value* result : op.results) {
      const double needed = ShareFor(result->type.scalar().value_or(kF32));
      if (needed > share && analysis::Computes(facts, op)) share = needed;
    }
  });
  return share;
}

Tolerance ScaledTolerance(const Tensor& expected, double share, const ToleranceOverride& override) {
  if (!expected.type().is_float()) return {};
  Tolerance tolerance = {.atol = share * ScaleOf(expected)};
  for (int64_t position = 0; position < expected.element_count(); ++position) {
    const double value = expected.GetDouble(position);
    if (std::isfinite(value) && std::abs(value) >= StandInForInfinity(expected.type()))
      tolerance.rtol = share;
  }
  return override ? override(expected.type(), tolerance) : tolerance;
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

std::string Describe(const std::vector<ResultMismatch>& mismatches) {
  std::string text;
  for (size_t count = 0; count < mismatches.size(); ++count) {
    const ResultMismatch& mismatch = mismatches[count];
    if (count < kMostExplained) {
      text += fmt::format("{}result[{}]: {}", count > 0 ? "\n" : "", mismatch.index,
                          mismatch.explanation);
    } else {
      text += fmt::format(
          "{}{}", count > kMostExplained ? ", " : "\nthese results differ too: ", mismatch.index);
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
