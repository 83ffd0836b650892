#include "jit/vector/narrow_floats.h"

#include "runtime/element_bits.h"
#include "runtime/float_format.h"

namespace runir::jit::vec {
namespace {

constexpr FloatFormat kSingle = *FindFloatFormat(kF32);

// How many bits of an f32's fraction the format lacks.
int DroppedBits(const FloatFormat& format) { return kSingle.fraction_bits - format.fraction_bits; }

// The f32 whose last bit is worth one denormal of the format. Adding a small value to it rounds
// that value to a whole number of denormals, and leaves their count in the sum's fraction.
Vec DenormalCounter(const FloatFormat& format, Vec like) {
  return like.Float(format.smallest_positive() / kSingle.epsilon());
}

// Rounds the fraction to nearest even. A carry out of it raises the exponent.
Vec RoundFraction(const FloatFormat& format, Vec value) {
  const int dropped = DroppedBits(format);
  // Without a fraction, the last bit that is kept is the leading one.
  const Vec is_odd = format.fraction_bits == 0 ? value.Bits(1) : (value >> dropped) & value.Bits(1);
  return AddInt(AddInt(value, value.Bits(WidthMask(dropped - 1))), is_odd);
}

Vec RoundMagnitude(const FloatFormat& format, Vec size) {
  const Vec normal = RoundFraction(format, size) & size.Bits(~WidthMask(DroppedBits(format)));
  const Vec counter = DenormalCounter(format, size);
  // The first normal values are spaced as the denormals are, and may be denormals of f32.
  const Vec is_small = Less(size, size.Float(2 * format.smallest_normal()));
  Vec rounded = Select(is_small, (size + counter) - counter, normal);
  if (!format.has_zero()) rounded = PickGreater(rounded, size.Float(format.smallest_positive()));
  const Vec overflow = size.Float(BitsToDouble(format.type, format.overflow_bits()));
  return Select(LessOrEqual(rounded, size.Float(format.largest())), rounded, overflow);
}

Vec RoundToFormat(const FloatFormat& format, Vec value) {
  const Vec magnitude = RoundMagnitude(format, Abs(value));
  const Vec nan = value.Float(BitsToDouble(format.type, format.nan_bits()));
  if (!format.has_sign()) return Select(LessOrEqual(value.Float(0), value), magnitude, nan);
  const Vec sign = value & value.SignBit();
  const Vec number = format.has_negative_zero() ? magnitude | sign : (magnitude | sign) + 0.0;
  return Select(IsNan(value), format.has_nan() ? nan | sign : nan, number);
}

Vec EncodeLanes(const FloatFormat& format, Vec value) {
  const Vec size = Abs(value);
  const Vec aligned = size >> DroppedBits(format);
  Vec bits =
      SubInt(aligned, size.Bits(uint64_t(kSingle.bias - format.bias) << format.fraction_bits));
  if (format.has_zero()) {
    const Vec counter = DenormalCounter(format, size);
    const Vec is_denormal = Less(size, size.Float(format.smallest_normal()));
    bits = Select(is_denormal, SubInt(size + counter, counter), bits);
  }
  if (format.has_nan()) {
    const Vec special = format.has_infinity() ? aligned & size.Bits(format.magnitude_mask())
                                              : size.Bits(format.nan_bits());
    bits = Select(LessOrEqual(size, size.Float(format.largest())), bits, special);
  }
  return format.has_sign() ? bits | (value >> 31 << format.magnitude_bits()) : bits;
}

Vec DecodeLanes(const FloatFormat& format, Vec bits) {
  const Vec magnitude = bits & bits.Bits(format.magnitude_mask());
  const Vec normal =
      AddInt(magnitude << DroppedBits(format),
             bits.Bits(uint64_t(kSingle.bias - format.bias) << kSingle.fraction_bits));
  const Vec lowest_exponent = format.has_zero()
                                  ? magnitude.Apply(Op::kI32ToF32) * format.smallest_positive()
                                  : bits.Float(format.smallest_positive());
  Vec value =
      Select(LessSigned(bits.Bits(format.fraction_mask()), magnitude), normal, lowest_exponent);
  if (format.has_nan()) {
    const Vec is_special = format.specials == FloatFormat::Specials::kNegativeZeroNan
                               ? EqualInt(bits, bits.Bits(format.nan_bits()))
                               : LessSigned(bits.Bits(format.largest_bits()), magnitude);
    const uint64_t special = format.has_infinity() ? kSingle.overflow_bits() : kSingle.nan_bits();
    value = value | (is_special & bits.Bits(special));
  }
  return format.has_sign() ? value | (bits >> format.magnitude_bits() << 31) : value;
}

}  // namespace

// The CPU converts f16 itself, and a bf16 is the upper half of an f32.

Vec RoundTo(ElementType type, Vec value) {
  if (!IsNarrowFloat(type)) return value;
  if (type == kF16) return value.Apply(Op::kF32ToF16).Apply(Op::kF16ToF32);
  if (type != kBF16) return RoundToFormat(FormatOf(type), value);
  const Vec rounded = RoundFraction(FormatOf(type), value);
  return (rounded | IsNan(value)) & value.Bits(0xFFFF0000);
}

Vec NarrowFloatToBits(ElementType type, Vec value) {
  if (type == kBF16) return value >> 16;
  if (type != kF16) return EncodeLanes(FormatOf(type), value);
  const Vec packed = value.node().op == Op::kF16ToF32 ? value.With(value.node().operands[0])
                                                      : value.Apply(Op::kF32ToF16);
  return packed.Apply(Op::kU16To32);
}

Vec NarrowFloatFromBits(ElementType type, Vec bits) {
  if (type == kBF16) return bits << 16;
  if (type != kF16) return DecodeLanes(FormatOf(type), bits);
  const Vec packed = bits.node().op == Op::kU16To32 ? bits.With(bits.node().operands[0])
                                                    : bits.Apply(Op::kU32To16);
  return packed.Apply(Op::kF16ToF32);
}

}  // namespace runir::jit::vec
