#include "src/prim/ops/softmax.h"

#include "runtime/float_format.h"
#include "src/prim/ops/reduce.h"

namespace runir::prim {

View Softmax(Builder& b, const View& x, const Dims& axes, SoftmaxKind kind) {
  const View wide = Widen(b, x);
  const ElementType type = wide.type;
  // The guard only changes where the two reductions start, so it is as cheap as a plain softmax.
  // The sum of any other row is at least 1, and absorbs the tiny start.
  const bool guards = kind == SoftmaxKind::kGuarded;
  const View greatest = Reduce(
      b, Views{wide}, axes, guards ? Scalar::Float(type, -FormatOf(type).largest()) : Lowest(type),
      [](const Scalar& most, Scalars e) { return Max(most, e[0]); });
  const View powers = MapTo(b, {wide, greatest}, type, [](Scalars e) { return Exp(e[0] - e[1]); });
  const View sum = Reduce(b, Views{powers}, axes, Scalar::Float(type, guards ? 0x1p-100 : 0),
                          [](const Scalar& so_far, Scalars e) { return so_far + e[0]; });
  if (kind != SoftmaxKind::kLog)
    return MapTo(b, {powers, sum}, type, [](Scalars e) { return e[0] / e[1]; });
  const View log_sum = MapTo(b, {sum}, type, [](Scalars e) { return Log(e[0]); });
  return MapTo(b, {wide, greatest, log_sum}, type, [](Scalars e) { return e[0] - e[1] - e[2]; });
}

View LogSumExp(Builder& b, const View& x, const Dims& axes) {
  const View wide = Widen(b, x);
  const View shift = MapTo(b, {Greatest(b, wide, axes)}, wide.type,
                           [](Scalars e) { return OrZero(Not(IsInf(e[0])), e[0]); });
  const View sum = SumOf(b, {wide, shift}, axes, [](Scalars e) { return Exp(e[0] - e[1]); });
  return MapTo(b, {sum, shift}, wide.type, [](Scalars e) { return Log(e[0]) + e[1]; });
}

}  // namespace runir::prim
