#include "runtime/float_format.h"

#include <algorithm>
#include <cmath>

#include "runtime/element_bits.h"
#include "runtime/error.h"

namespace runir {
namespace {

constexpr FloatFormat kDouble = *FindFloatFormat(kF64);

// The JIT keeps a narrow float in an f32 lane, and both engines compute it as an f32. That rounds
// as if once when the f32 has twice the significant bits and two more.
constexpr bool IsSound(const FloatFormat& format) {
  const FloatFormat& single = *FindFloatFormat(kF32);
  const bool fits_single =
      single.Holds(format) && 2 * (format.fraction_bits + 1) + 2 <= single.fraction_bits + 1;
  return FindFloatFormat(format.type) == &format &&
         format.type.bits == format.has_sign() + format.magnitude_bits() &&
         (fits_single || !IsNarrowFloat(format.type));
}
static_assert(std::ranges::all_of(kFloatFormats, IsSound));

// The magnitude that is nearest to the value's, if the exponent had no upper limit.
uint64_t RoundMagnitude(const FloatFormat& format, double value) {
  const uint64_t wide = std::bit_cast<uint64_t>(value) & kDouble.magnitude_mask();
  const int exponent = static_cast<int>(wide >> kDouble.fraction_bits) - kDouble.bias;
  const int kept_exponent = std::max(exponent, format.min_exponent());  // Denormals keep less.
  const int dropped = kDouble.fraction_bits - format.fraction_bits + kept_exponent - exponent;
  if (dropped > kDouble.fraction_bits + 1) return 0;
  const uint64_t significand = (wide & kDouble.fraction_mask()) | (kDouble.fraction_mask() + 1);
  const uint64_t is_odd = significand >> dropped & 1;
  const auto rounded = int64_t((significand + WidthMask(dropped - 1) + is_odd) >> dropped);
  // The leading one, and any carry out of the fraction, add themselves to the exponent.
  return std::max<int64_t>(((kept_exponent + format.bias - 1) << format.fraction_bits) + rounded,
                           0);
}

}  // namespace

const FloatFormat& FormatOf(ElementType type) {
  const FloatFormat* format = FindFloatFormat(type);
  if (format == nullptr) FailInvalid("expected a float type, but got {}", type.ToString());
  return *format;
}

double DecodeFloat(const FloatFormat& format, uint64_t bits) {
  const uint64_t magnitude = bits & format.magnitude_mask();
  const uint64_t aligned = magnitude << (kDouble.fraction_bits - format.fraction_bits);
  uint64_t wide = aligned + (uint64_t(kDouble.bias - format.bias) << kDouble.fraction_bits);
  if (magnitude > format.largest_bits() || (format.has_nan() && bits == format.nan_bits())) {
    wide = aligned | (format.has_infinity() ? kDouble.overflow_bits() : kDouble.nan_bits());
  } else if (format.has_zero() && magnitude <= format.fraction_mask()) {
    wide = std::bit_cast<uint64_t>(static_cast<double>(magnitude) * format.smallest_positive());
  }
  return std::bit_cast<double>(bits & format.sign_mask() ? wide | kDouble.sign_mask() : wide);
}

uint64_t EncodeFloat(const FloatFormat& format, double value) {
  const uint64_t sign = std::signbit(value) ? format.sign_mask() : 0;
  if (std::isnan(value) || (value < 0 && !format.has_sign())) {
    return format.has_nan() ? sign | format.nan_bits() : 0;
  }
  const uint64_t magnitude = std::min(RoundMagnitude(format, value), format.overflow_bits());
  return magnitude == 0 && !format.has_negative_zero() ? 0 : sign | magnitude;
}

}  // namespace runir
