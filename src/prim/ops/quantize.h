// Uniform quantisation: a number is (stored - zero point) * scale.
#pragma once

#include "src/prim/builder.h"

namespace runir::prim {

// Both broadcast against the data.
struct QuantizationParameters {
  View scale;
  View zero_point;
};

// A float that is a whole number as the nearest integer of `type`. Unlike with Cast, one that does
// not fit is no poison.
Scalar CastSaturating(const Scalar& whole, ElementType type);

// The magnitude of `x` as a power of two, in f64. Infinity, NaN and zero stay what they are.
enum class PowerRounding : uint8_t { kUp, kDown, kNearest };  // A tie goes up.
Scalar RoundToPowerOfTwo(const Scalar& x, PowerRounding rounding);

// With an odd zero point, this decides which way a tie goes.
enum class ZeroPoint : uint8_t { kAfterRounding, kBeforeRounding };

// Divides, rounds to even and adds the zero point, and saturates to `stored`.
View Quantize(Builder& b, const View& x, const QuantizationParameters& parameters,
              ElementType stored, ZeroPoint added = ZeroPoint::kAfterRounding);
// In the scale's type.
View Dequantize(Builder& b, const View& stored, const QuantizationParameters& parameters);
// Repeats each of `parameters` `block` times along `axis`, up to `extent`.
View RepeatBlocks(Builder& b, const View& parameters, int axis, int64_t block, int64_t extent);

}  // namespace runir::prim
