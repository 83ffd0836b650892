#include "runtime/element_bits.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace runir {
namespace {

double HalfToDouble(uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10) & 31;
  const uint64_t fraction = bits & 1023;
  const uint64_t sign = (bits >> 15) << 63;
  if (exponent == 0) return (sign ? -0x1p-24 : 0x1p-24) * static_cast<double>(fraction);
  const uint64_t wide_exponent = exponent == 31 ? 2047 : exponent - 15 + 1023;
  return std::bit_cast<double>(sign | wide_exponent << 52 | fraction << 42);
}

// Rounds to a 16-bit float with the given number of fraction bits.
uint64_t RoundTo16(double value, int fraction_bits) {
  const int bias = (1 << (14 - fraction_bits)) - 1;
  const uint64_t infinity = uint64_t(2 * bias + 1) << fraction_bits;
  const uint64_t wide = std::bit_cast<uint64_t>(value);
  const uint64_t sign = (wide >> 63) << 15;
  if (std::isnan(value)) return sign | infinity | uint64_t{1} << (fraction_bits - 1);

  const int exponent = static_cast<int>(wide >> 52 & 2047) - 1023;
  const int kept_exponent = std::max(exponent, 1 - bias);  // Denormals keep fewer bits.
  const int dropped = 52 - fraction_bits + kept_exponent - exponent;
  if (dropped > 53) return sign;
  const uint64_t significand = (wide & WidthMask(52)) | uint64_t{1} << 52;
  const uint64_t is_odd = significand >> dropped & 1;
  const uint64_t rounded = (significand + WidthMask(dropped - 1) + is_odd) >> dropped;
  // The leading one, and any carry out of the fraction, add themselves to the exponent.
  const uint64_t magnitude = (uint64_t(kept_exponent + bias - 1) << fraction_bits) + rounded;
  return sign | std::min(magnitude, infinity);
}

}  // namespace

double BitsToDouble(ElementType type, uint64_t bits) {
  if (type == kF32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (type == kF64) return std::bit_cast<double>(bits);
  if (type == kBF16) return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
  if (type == kF16) return HalfToDouble(bits);
  return type.is_unsigned() ? static_cast<double>(bits)
                            : static_cast<double>(SignExtend(bits, type.bits));
}

uint64_t DoubleToBits(ElementType type, double value) {
  if (type == kF32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (type == kF64) return std::bit_cast<uint64_t>(value);
  return RoundTo16(value, type == kF16 ? 10 : 7);
}

}  // namespace runir
