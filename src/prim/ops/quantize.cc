#include "src/prim/ops/quantize.h"

#include "runtime/float_format.h"
#include "src/prim/ops/elements.h"
#include "src/prim/ops/gather.h"
#include "src/prim/ops/map.h"
#include "src/prim/ops/views.h"

namespace runir::prim {

Scalar CastSaturating(const Scalar& whole, ElementType type) {
  const Scalar x = Cast(whole, type.bits > 16 ? kF64 : ComputeType(whole.type()));
  return Cast(Min(Max(x, Cast(Lowest(type), x.type())), Cast(Highest(type), x.type())), type);
}

Scalar RoundToPowerOfTwo(const Scalar& x, PowerRounding rounding) {
  const auto fraction = static_cast<int64_t>(FormatOf(kF64).fraction_mask());
  const int64_t addend = rounding == PowerRounding::kUp     ? fraction
                         : rounding == PowerRounding::kDown ? 0
                                                            : fraction / 2 + 1;
  const Scalar size = Abs(Cast(x, kF64));
  const Scalar bits = (Convert(ScalarOp::kBitcast, size, kI64) + addend) & ~fraction;
  return Select(IsNan(size), size, Convert(ScalarOp::kBitcast, bits, kF64));
}

View Quantize(Builder& b, const View& x, const QuantizationParameters& parameters,
              ElementType stored, ZeroPoint added) {
  return MapTo(b, {x, parameters.scale, parameters.zero_point}, stored, [&](Scalars e) {
    const ElementType type = ComputeType(e[1].type());
    const Scalar quotient = Cast(e[0], e[1].type()) / e[1];
    if (stored.is_integer() && added == ZeroPoint::kBeforeRounding)
      return CastSaturating(RoundEven(Cast(quotient + Cast(e[2], e[1].type()), type)), stored);
    const Scalar scaled = Cast(quotient, type);
    if (stored.is_integer()) return CastSaturating(RoundEven(scaled) + Cast(e[2], type), stored);
    const double most = FormatOf(stored).largest();
    return Clamp(scaled + Cast(e[2], type), -most, most);
  });
}

View Dequantize(Builder& b, const View& stored, const QuantizationParameters& parameters) {
  return Compute(b, {stored, parameters.scale, parameters.zero_point}, parameters.scale.type,
                 [](Scalars e) { return (e[0] - e[2]) * e[1]; });
}

View RepeatBlocks(Builder& b, const View& parameters, int axis, int64_t block, int64_t extent) {
  if (block < 1 || parameters.shape()[axis] != CeilDiv(extent, block)) {
    FailInvalid("{} scales do not suit {} elements in blocks of {}", parameters.shape()[axis],
                extent, block);
  }
  if (block == 1 || parameters.shape()[axis] == 1) return parameters;
  if (extent % block == 0) {  // As a view, which the planner can see through.
    const View repeated = parameters.With(parameters.layout.InsertAxis(axis + 1, block));
    return Merge(b, repeated, axis, axis + 2);
  }
  return Take(b, parameters, axis,
              Generate(b, {extent}, kIndex, [&](Scalars at) { return at[0] / block; }));
}

}  // namespace runir::prim
