#include "runtime/element_bits.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "runtime/error.h"
#include "runtime/float_format.h"

namespace runir {
namespace {

constexpr FloatFormat kDouble = *FindFloatFormat(kF64);

// The magnitude that is nearest to the value's, if the exponent had no upper limit.
template <size_t kRow>
uint64_t RoundMagnitude(double value) {
  constexpr FloatFormat kFormat = kFloatFormats[kRow];
  const uint64_t wide = std::bit_cast<uint64_t>(value) & kDouble.magnitude_mask();
  const int exponent = static_cast<int>(wide >> kDouble.fraction_bits) - kDouble.bias;
  const int kept_exponent = std::max(exponent, kFormat.min_exponent());  // Denormals keep less.
  const int dropped = kDouble.fraction_bits - kFormat.fraction_bits + kept_exponent - exponent;
  if (dropped > kDouble.fraction_bits + 1) return 0;
  const uint64_t significand = (wide & kDouble.fraction_mask()) | (kDouble.fraction_mask() + 1);
  const uint64_t is_odd = significand >> dropped & 1;
  const auto rounded = int64_t((significand + WidthMask(dropped - 1) + is_odd) >> dropped);
  // The leading one, and any carry out of the fraction, add themselves to the exponent.
  const int64_t field = kept_exponent + kFormat.bias - 1;
  return std::max<int64_t>((field << kFormat.fraction_bits) + rounded, 0);
}

template <size_t kRow>
double DecodeFloat(uint64_t bits) {
  constexpr FloatFormat kFormat = kFloatFormats[kRow];
  const uint64_t magnitude = bits & kFormat.magnitude_mask();
  const uint64_t aligned = magnitude << (kDouble.fraction_bits - kFormat.fraction_bits);
  uint64_t wide = aligned + (uint64_t(kDouble.bias - kFormat.bias) << kDouble.fraction_bits);
  if (magnitude > kFormat.largest_bits() || (kFormat.has_nan() && bits == kFormat.nan_bits())) {
    wide = aligned | (kFormat.has_infinity() ? kDouble.overflow_bits() : kDouble.nan_bits());
  } else if (kFormat.has_zero() && magnitude <= kFormat.fraction_mask()) {
    wide = std::bit_cast<uint64_t>(static_cast<double>(magnitude) * kFormat.smallest_positive());
  }
  return std::bit_cast<double>(bits & kFormat.sign_mask() ? wide | kDouble.sign_mask() : wide);
}

template <size_t kRow>
uint64_t EncodeFloat(double value) {
  constexpr FloatFormat kFormat = kFloatFormats[kRow];
  const uint64_t sign = std::signbit(value) ? kFormat.sign_mask() : 0;
  if (std::isnan(value) || (value < 0 && !kFormat.has_sign())) {
    return kFormat.has_nan() ? sign | kFormat.nan_bits() : 0;
  }
  const uint64_t magnitude = std::min(RoundMagnitude<kRow>(value), kFormat.overflow_bits());
  return magnitude == 0 && !kFormat.has_negative_zero() ? 0 : sign | magnitude;
}

// The interpreter converts every element, so each narrow float gets code in which its row is
// constant. These go down the table to find it.
template <size_t kRow = 0>
double DecodeAny(ElementType type, uint64_t bits) {
  if constexpr (kRow == std::size(kFloatFormats)) {
    return std::numeric_limits<double>::quiet_NaN();  // A client made up the type.
  } else {
    constexpr ElementType kType = kFloatFormats[kRow].type;
    return IsNarrowFloat(kType) && type == kType ? DecodeFloat<kRow>(bits)
                                                 : DecodeAny<kRow + 1>(type, bits);
  }
}

template <size_t kRow = 0>
uint64_t EncodeAny(ElementType type, double value) {
  if constexpr (kRow == std::size(kFloatFormats)) {
    FailInvalid("expected a float type, but got {}", type.ToString());
  } else {
    constexpr ElementType kType = kFloatFormats[kRow].type;
    return IsNarrowFloat(kType) && type == kType ? EncodeFloat<kRow>(value)
                                                 : EncodeAny<kRow + 1>(type, value);
  }
}

}  // namespace

double BitsToDouble(ElementType type, uint64_t bits) {
  if (type == kF32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (type == kF64) return std::bit_cast<double>(bits);
  if (type == kBF16) return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
  if (type.is_float()) return DecodeAny(type, bits);
  return type.is_unsigned() ? static_cast<double>(bits)
                            : static_cast<double>(SignExtend(bits, type.bits));
}

uint64_t DoubleToBits(ElementType type, double value) {
  if (type == kF32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (type == kF64) return std::bit_cast<uint64_t>(value);
  return EncodeAny(type, value);
}

}  // namespace runir
