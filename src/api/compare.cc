#include "runir/compare.h"

#include <fmt/core.h>

#include "runtime/float_format.h"
#include "src/api/mismatch.h"

namespace runir {
namespace {

bool AreComparable(ElementType a, ElementType b) {
  if (a.is_float() || b.is_float()) return a.is_float() && b.is_float();
  return a.bytes() == b.bytes() && a.is_bool() == b.is_bool();
}

}  // namespace

Tolerance Tolerance::For(ElementType type) {
  return {.atol = FormatOf(FindFloatFormat(type) ? type : kF32).atol, .rtol = 1e-5};
}

Comparison Compare(const Tensor& actual, const Tensor& expected, Tolerance tolerance) {
  if (!actual.has_value() || !expected.has_value()) return {.explanation = "there is no tensor"};
  if (actual.shape() != expected.shape() || !AreComparable(actual.type(), expected.type())) {
    return {.explanation =
                fmt::format("got {}, but expected {}", actual.TypeString(), expected.TypeString())};
  }
  Comparison comparison;
  bool zeros_pass = actual.type().is_float();
  bool expects_zeros = true;
  for (int64_t position = 0; position < actual.element_count(); ++position) {
    const double wanted = expected.GetDouble(position);
    zeros_pass = zeros_pass && api::IsClose(0, wanted, tolerance);
    expects_zeros = expects_zeros && wanted == 0;
    comparison.mismatched_elements += !api::ElementMatches(actual, expected, position, tolerance);
  }
  comparison.zeros_would_match = zeros_pass && !expects_zeros;
  comparison.matches = comparison.mismatched_elements == 0;
  if (comparison.matches) return comparison;
  comparison.explanation = api::ExplainMismatch(actual, expected, tolerance);
  return comparison;
}

}  // namespace runir
