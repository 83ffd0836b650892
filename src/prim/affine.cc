#include "src/prim/affine.h"

#include <algorithm>

namespace runir::prim {
namespace {

using Affine = Layout::Affine;

// a + factor * b. Nothing if it overflows.
std::optional<Affine> AddMultiple(Affine a, int64_t factor, const Affine& b) {
  const auto add = [factor](int64_t& sum, int64_t term) {
    return !__builtin_mul_overflow(term, factor, &term) && !__builtin_add_overflow(sum, term, &sum);
  };
  a.coefficients.resize(std::max(a.coefficients.size(), b.coefficients.size()));
  for (size_t axis = 0; axis < b.coefficients.size(); ++axis) {
    if (!add(a.coefficients[axis], b.coefficients[axis])) return std::nullopt;
  }
  if (!add(a.constant, b.constant)) return std::nullopt;
  return a;
}

}  // namespace

Affine AxisCoordinate(int axis) {
  Affine coordinate{.coefficients = Dims(axis + 1)};
  coordinate.coefficients[axis] = 1;
  return coordinate;
}

std::optional<Affine> ApplyToAffine(ScalarOp op, const Affine& a, const Affine& b) {
  using enum ScalarOp;
  if (op == kAddI || op == kSubI) return AddMultiple(a, op == kAddI ? 1 : -1, b);
  if (op == kMulI && a.coefficients.empty()) return AddMultiple({}, a.constant, b);
  if (op == kMulI && b.coefficients.empty()) return AddMultiple({}, b.constant, a);
  if (op == kExtS || op == kTruncI) return a;
  return std::nullopt;
}

}  // namespace runir::prim
