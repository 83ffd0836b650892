#include "runir/compare.h"

#include <fmt/core.h>

#include <cmath>

#include "runir/tensor_io.h"
#include "runtime/dims.h"
#include "runtime/element_bits.h"

namespace runir {
namespace {

bool IsClose(double actual, double expected, Tolerance tolerance) {
  if (std::isnan(expected)) return std::isnan(actual);
  if (std::isinf(expected) || std::isinf(actual)) return actual == expected;
  return std::abs(actual - expected) <= tolerance.atol + tolerance.rtol * std::abs(expected);
}

// Files hold odd widths in whole bytes, with or without their sign.
bool HaveSameBits(const Tensor& actual, const Tensor& expected, int64_t position) {
  const ElementType type = actual.type();
  const uint64_t bits = LoadBits(actual.data(), position, type.bytes());
  const uint64_t wanted = LoadBits(expected.data(), position, type.bytes());
  return wanted == bits ||
         wanted == (SignExtend(bits, type.bits) & WidthMask(expected.type().bits));
}

bool AreComparable(ElementType a, ElementType b) {
  if (a.is_float() || b.is_float()) return a.is_float() && b.is_float();
  return a.bytes() == b.bytes() && a.is_bool() == b.is_bool();
}

Dims Coordinates(const Dims& shape, int64_t position) {
  Dims point(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; position /= shape[axis]) {
    point[axis] = position % shape[axis];
  }
  return point;
}

}  // namespace

Tolerance Tolerance::For(ElementType type) {
  return {.atol = type == kBF16 ? 1e-2 : type == kF16 ? 1e-3 : 1e-4, .rtol = 1e-5};
}

Comparison Compare(const Tensor& actual, const Tensor& expected, Tolerance tolerance) {
  if (!actual.has_value() || !expected.has_value()) return {.explanation = "there is no tensor"};
  if (actual.shape() != expected.shape() || !AreComparable(actual.type(), expected.type())) {
    return {.explanation =
                fmt::format("got {}, but expected {}", actual.TypeString(), expected.TypeString())};
  }
  const bool is_float = actual.type().is_float();
  Comparison comparison;
  bool zeros_pass = is_float;
  bool expects_zeros = true;
  int64_t first = 0;
  for (int64_t position = 0; position < actual.element_count(); ++position) {
    const double wanted = expected.GetDouble(position);
    zeros_pass = zeros_pass && IsClose(0, wanted, tolerance);
    expects_zeros = expects_zeros && wanted == 0;
    const bool same = is_float ? IsClose(actual.GetDouble(position), wanted, tolerance)
                               : HaveSameBits(actual, expected, position);
    if (!same && comparison.mismatched_elements++ == 0) first = position;
  }
  comparison.zeros_would_match = zeros_pass && !expects_zeros;
  comparison.matches = comparison.mismatched_elements == 0;
  if (comparison.matches) return comparison;
  comparison.explanation =
      fmt::format("{} of {} elements differ; the first, at {}, is {} but should be {}",
                  comparison.mismatched_elements, actual.element_count(),
                  DimsToString(Coordinates(actual.shape(), first)), FormatElement(actual, first),
                  FormatElement(expected, first));
  return comparison;
}

}  // namespace runir
