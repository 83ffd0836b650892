// What each float type is. Other code reads these rows, so a new format is one more row. It names
// a type only where the hardware has instructions for it.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <string_view>

#include "runir/element_type.h"

namespace runir {

// An element is a sign bit, if the width leaves room for one, then an exponent, then a fraction.
// The exponent and the fraction together are its magnitude, whose bits sort as its values do.
struct FloatFormat {
  // Which bit patterns are not numbers.
  enum class Specials : uint8_t {
    kIeee,             // The highest exponent holds the infinities and the NaNs.
    kAllOnesNan,       // The highest magnitude is NaN. There is no infinity.
    kNegativeZeroNan,  // What would be -0 is the only NaN. There is no infinity.
    kNone,
  };

  std::string_view name;  // As MLIR spells it.
  ElementType type;
  int exponent_bits;
  int fraction_bits;
  int bias;
  Specials specials;

  // The tolerances where rounding is not measured (docs/tolerances.md): the error allowed in a
  // result of this type, and that allowed in each value of a function that computes in this type,
  // as a part of the value's magnitude.
  double atol;
  double scaled_tolerance;

  std::string_view npy;          // NumPy's type code. Empty if no code tells this type from others.
  std::string_view safetensors;  // Empty if that format lacks the type.
  uint8_t dlpack;                // A DLDataTypeCode.

  constexpr int magnitude_bits() const { return exponent_bits + fraction_bits; }
  constexpr bool has_sign() const { return type.bits > magnitude_bits(); }
  // Zero is a denormal, and a format without a fraction has no denormals.
  constexpr bool has_zero() const { return fraction_bits > 0; }
  constexpr bool has_negative_zero() const {
    return has_sign() && has_zero() && specials != Specials::kNegativeZeroNan;
  }
  constexpr bool has_infinity() const { return specials == Specials::kIeee; }
  constexpr bool has_nan() const { return specials != Specials::kNone; }

  constexpr uint64_t sign_mask() const { return uint64_t{has_sign()} << magnitude_bits(); }
  constexpr uint64_t magnitude_mask() const { return (uint64_t{1} << magnitude_bits()) - 1; }
  constexpr uint64_t fraction_mask() const { return (uint64_t{1} << fraction_bits) - 1; }
  constexpr uint64_t largest_bits() const {
    return magnitude_mask() -
           (has_infinity() ? fraction_mask() + 1 : specials == Specials::kAllOnesNan);
  }
  // What a value that is too large becomes: infinity, or else NaN, or else the largest value.
  constexpr uint64_t overflow_bits() const { return largest_bits() + has_nan(); }
  // What NaN becomes: a quiet NaN, or else zero.
  constexpr uint64_t nan_bits() const {
    return has_nan() ? overflow_bits() | (has_infinity() ? (fraction_mask() + 1) / 2 : 0) : 0;
  }

  // The exponent of the smallest normal value.
  constexpr int min_exponent() const { return has_zero() - bias; }
  // The step from 1 to the next value.
  constexpr double epsilon() const { return PowerOfTwo(-fraction_bits); }
  constexpr double smallest_normal() const { return PowerOfTwo(min_exponent()); }
  constexpr double smallest_positive() const { return smallest_normal() * epsilon(); }
  // The largest finite value.
  constexpr double largest() const {
    const double significand = 1 + double(largest_bits() & fraction_mask()) * epsilon();
    return significand * PowerOfTwo(int(largest_bits() >> fraction_bits) - bias);
  }
  // The bounds of all values, which are the identities of a minimum and of a maximum.
  constexpr double highest() const {
    return has_infinity() ? std::numeric_limits<double>::infinity() : largest();
  }
  constexpr double lowest() const { return has_sign() ? -highest() : smallest_positive(); }

  // Whether each value of `other` is also one of this format, so that converting is exact.
  constexpr bool Holds(const FloatFormat& other) const {
    return fraction_bits >= other.fraction_bits && largest() >= other.largest() &&
           smallest_positive() <= other.smallest_positive() && has_sign() >= other.has_sign() &&
           has_zero() >= other.has_zero() && has_negative_zero() >= other.has_negative_zero() &&
           has_infinity() >= other.has_infinity() && has_nan() >= other.has_nan();
  }

  // The number that stands for the type in the seed of made-up data, and so never changes.
  constexpr int seed_code() const {
    return type.kind == ElementType::Kind::kFloat
               ? 100 + type.bits
               : 200 + int(type.kind) - int(ElementType::Kind::kBFloat);
  }

 private:
  static constexpr double PowerOfTwo(int exponent) {
    return std::bit_cast<double>(uint64_t(exponent + 1023) << 52);
  }
};

namespace float_table {

using enum FloatFormat::Specials;

// The type of a format that has no constant in the public header. Its `number` never changes.
constexpr ElementType Other(int number, int bits) {
  return {ElementType::Kind(int(ElementType::Kind::kBFloat) + number), uint8_t(bits)};
}

// clang-format off
inline constexpr FloatFormat kRows[] = {
    //                                 bits of                           tolerances
    // name           type          exp frac bias  specials          atol  scaled npy   safetensors    DLPack
    {"f32",           kF32,          8, 23,  127,  kIeee,            1e-4, 1e-4,  "f4", "F32",          2},
    {"f64",           kF64,         11, 52, 1023,  kIeee,            1e-4, 1e-12, "f8", "F64",          2},
    {"f16",           kF16,          5, 10,   15,  kIeee,            1e-3, 1e-2,  "f2", "F16",          2},
    {"bf16",          kBF16,         8,  7,  127,  kIeee,            1e-2, 5e-2,  "V2", "BF16",         4},
    {"f8E5M2",        Other(1, 8),   5,  2,   15,  kIeee,            0,    1e-4,  "f1", "F8_E5M2",     12},
    {"f8E4M3",        Other(2, 8),   4,  3,    7,  kIeee,            0,    1e-4,  "",   "",             8},
    {"f8E3M4",        Other(3, 8),   3,  4,    3,  kIeee,            0,    1e-4,  "",   "",             7},
    {"f8E4M3FN",      Other(4, 8),   4,  3,    7,  kAllOnesNan,      0,    1e-4,  "",   "F8_E4M3",     10},
    {"f8E5M2FNUZ",    Other(5, 8),   5,  2,   16,  kNegativeZeroNan, 0,    1e-4,  "",   "F8_E5M2FNUZ", 13},
    {"f8E4M3FNUZ",    Other(6, 8),   4,  3,    8,  kNegativeZeroNan, 0,    1e-4,  "",   "F8_E4M3FNUZ", 11},
    {"f8E4M3B11FNUZ", Other(7, 8),   4,  3,   11,  kNegativeZeroNan, 0,    1e-4,  "",   "",             9},
    {"f8E8M0FNU",     Other(8, 8),   8,  0,  127,  kAllOnesNan,      0,    1e-4,  "",   "F8_E8M0",     14},
    {"f6E2M3FN",      Other(9, 6),   2,  3,    1,  kNone,            0,    1e-4,  "",   "F6_E2M3",     15},
    {"f6E3M2FN",      Other(10, 6),  3,  2,    3,  kNone,            0,    1e-4,  "",   "F6_E3M2",     16},
    {"f4E2M1FN",      Other(11, 4),  2,  1,    1,  kNone,            0,    1e-4,  "",   "F4",          17},
};
// clang-format on

}  // namespace float_table

inline constexpr const auto& kFloatFormats = float_table::kRows;

// Null unless the type is a float.
constexpr const FloatFormat* FindFloatFormat(ElementType type) {
  if (!type.is_float()) return nullptr;
  for (const FloatFormat& format : kFloatFormats) {
    if (format.type == type) return &format;
  }
  return nullptr;
}

// Throws unless the type is a float.
const FloatFormat& FormatOf(ElementType type);

// A float that is computed as an f32, and rounded after each op.
constexpr bool IsNarrowFloat(ElementType type) { return type.is_float() && type.bits < 32; }

}  // namespace runir
