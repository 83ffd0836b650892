#include "jit/vector/conversions.h"

#include <cmath>

#include "jit/vector/narrow_floats.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"
#include "runtime/float_format.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;

// Truncates, and sets the last bit if that lost anything. Rounding the result to a shorter type
// gives what rounding once would have.
Vec NarrowToOddF32(const Value& value) {
  const Vec nearest = NarrowToF32(value);
  const Value back = Widen(Op::kF32ToF64, nearest);
  const Vec grew =
      NarrowCondition(Map([](Vec a, Vec b) { return Less(Abs(a), Abs(b)); }, value, back));
  const Vec is_exact = NarrowCondition(Map(Equal, value, back));
  return AddInt(nearest, grew) | (~is_exact & nearest.Bits(1));
}

Value FromF64(const Value& value, ElementType to) {
  if (to == kF64) return value;
  return {to == kF32 ? NarrowToF32(value) : RoundTo(to, NarrowToOddF32(value))};
}

Value ToF64(const Value& value) { return value.wide() ? value : Widen(Op::kF32ToF64, value.low); }

// Each 32-bit half is put in the fraction of a power of two, so only their sum is rounded.
Vec WideIntegerToF64(Vec x, bool is_signed) {
  const Vec low = (x & x.Bits(WidthMask(32))) | x.Float(0x1p52);
  const Vec high = (x >> 32) ^ x.Bits(x.BitsOf(0x1p84) | (is_signed ? uint64_t{1} << 31 : 0));
  return (high - (0x1p84 + 0x1p52 + (is_signed ? 0x1p63 : 0))) + low;
}

// Gathers the bits that an f64 cannot hold into a sticky one, so that converting is exact.
Vec RoundToOdd53(Vec x, bool is_signed) {
  const Vec excess = is_signed ? AddInt(x, x.Bits(uint64_t{1} << 53)) >> 54 : x >> 53;
  const Vec dropped = x.Bits(WidthMask(11));
  const Vec sticky = (x | AddInt(x & dropped, dropped)) & ~dropped;
  return Select(EqualInt(excess, x.Bits(0)), x, sticky);
}

Value IntegerToFloat(Value value, ElementType from, ElementType to, bool is_signed) {
  if (from.is_bool()) {
    const auto splat = [&](double x) { return Splat(*value.low.builder, to, DoubleToBits(to, x)); };
    const Value if_true = splat(is_signed ? -1 : 1);
    return Map(Select, IsWide(to) ? WidenCondition(value.low) : value, if_true, splat(0));
  }
  if (is_signed) value = Map([&](Vec x) { return ExtendSign(x, from.bits); }, value);
  if (IsWide(from)) {
    const auto convert = [&](Vec x) {
      return WideIntegerToF64(to == kF64 ? x : RoundToOdd53(x, is_signed), is_signed);
    };
    return FromF64(Map(convert, value), to);
  }
  const bool fits_i32 = is_signed || from.bits < 32;
  // An f32 holds each integer up to 2^24.
  const bool would_round_twice =
      IsNarrowFloat(to) && from.bits > 24 && FormatOf(to).largest() > 0x1p24;
  if (to == kF64 || !fits_i32 || would_round_twice) {
    return FromF64(IntegersToF64(value.low, fits_i32), to);
  }
  return {RoundTo(to, value.low.Apply(Op::kI32ToF32))};
}

// For a result that fits an i32.
Vec F32ToInteger(Vec x, int bits, bool is_signed) {
  // Whatever is out of range converts to the least i32.
  const Vec truncated = x.Apply(Op::kF32ToI32);
  Vec result = (truncated ^ LessOrEqual(x.Float(0x1p31), x)) & ~IsNan(x);
  if (bits == 32) return result;
  const uint64_t greatest = (uint64_t{1} << (bits - is_signed)) - 1;
  result = result.Apply(Op::kMinS32, x.Bits(greatest));
  return Wrap(result.Apply(Op::kMaxS32, x.Bits(is_signed ? ~greatest : 0)), bits);
}

Vec F64ToInteger(Vec x, int bits, bool is_signed) {
  const Vec significand = (x & x.Bits(WidthMask(52))) | x.Bits(uint64_t{1} << 52);
  const Vec exponent = Abs(x) >> 52;
  const Vec unit = x.Bits(1023 + 52);
  const Vec if_large = significand << SubInt(exponent, unit);
  const Vec magnitude = if_large | (significand >> SubInt(unit, exponent));
  const Vec is_too_large = LessOrEqual(x.Float(std::ldexp(1, bits - is_signed)), Abs(x));
  if (!is_signed) return Wrap((magnitude | is_too_large) & Less(x.Float(0), x), bits);
  const Vec sign = IsNegative(x);
  const Vec limit = x.Bits((uint64_t{1} << (bits - 1)) - 1) ^ sign;
  const Vec saturated = Select(is_too_large, limit, SubInt(magnitude ^ sign, sign));
  return Wrap(saturated & ~IsNan(x), bits);
}

Value FloatToInteger(const Value& value, ElementType to, bool is_signed) {
  if (!value.wide() && to.bits - is_signed <= 31) {
    return FromBits({F32ToInteger(value.low, to.bits, is_signed)}, to);
  }
  const Value wide = Map([&](Vec x) { return F64ToInteger(x, to.bits, is_signed); }, ToF64(value));
  return IsWide(to) ? wide : FromBits({LowWords(wide)}, to);
}

Value Resize(Value value, ElementType from, ElementType to, bool is_signed) {
  if (!is_signed) {
    value = ToBits(value, from);
  } else if (!from.is_bool()) {  // A condition is its own sign extension.
    value = Map([&](Vec x) { return ExtendSign(x, from.bits); }, value);
  }
  if (IsWide(to) && !IsWide(from)) {
    value = Widen(is_signed ? Op::kS32To64 : Op::kU32To64, value.low);
  }
  if (IsWide(from) && !IsWide(to)) value = {LowWords(value)};
  if (is_signed || to.bits < from.bits) value = Map([&](Vec x) { return Wrap(x, to.bits); }, value);
  return FromBits(value, to);
}

}  // namespace

Value Splat(Builder& builder, ElementType type, uint64_t bits) {
  const Vec like = {.builder = &builder, .wide = IsWide(type)};
  if (type == kBF16) return {like.Bits(bits << 16)};
  if (IsNarrowFloat(type)) return {like.Float(BitsToDouble(type, bits))};
  if (type.is_bool()) return {like.Bits(-(bits & 1))};
  const Vec splat = like.Bits(bits & WidthMask(type.bits));
  return {splat, like.wide ? splat : Vec{}};
}

Value Convert(ScalarOp op, const Value& value, ElementType from, ElementType to) {
  switch (op) {
    case ScalarOp::kExtS:
    case ScalarOp::kExtU:
    case ScalarOp::kTruncI:
      return Resize(value, from, to, op == ScalarOp::kExtS);
    case ScalarOp::kConvertF:
      if (from == kF64) return FromF64(value, to);
      if (to == kF64) return ToF64(value);
      return FormatOf(to).Holds(FormatOf(from)) ? value : Value{RoundTo(to, value.low)};
    case ScalarOp::kSToF:
    case ScalarOp::kUToF:
      return IntegerToFloat(value, from, to, op == ScalarOp::kSToF);
    case ScalarOp::kFToS:
    case ScalarOp::kFToU:
      return FloatToInteger(value, to, op == ScalarOp::kFToS);
    case ScalarOp::kBitcast:
      return FromBits(ToBits(value, from), to);
    default:
      FailInternal("op {} is no conversion", static_cast<int>(op));
  }
}

Value ToBits(const Value& value, ElementType type) {
  const Vec x = value.low;
  if (type.is_bool()) return {x & x.Bits(1)};
  return IsNarrowFloat(type) ? Value{NarrowFloatToBits(type, x)} : value;
}

Value FromBits(const Value& bits, ElementType type) {
  const Vec x = bits.low;
  if (type.is_bool()) return {LessSigned(x.Bits(0), x)};
  return IsNarrowFloat(type) ? Value{NarrowFloatFromBits(type, x)} : bits;
}

Vec ExtendSign(Vec integer, int bits) {
  const Node node = integer.node();
  if (bits == 8 && node.op == Op::kU8To32) return integer.With(node.operands[0]).Apply(Op::kS8To32);
  if (bits == 16 && node.op == Op::kU16To32) {
    return integer.With(node.operands[0]).Apply(Op::kS16To32);
  }
  const int spare = integer.lane_bits() - bits;
  return ShiftRightSigned(integer << spare, spare);
}

Vec Wrap(Vec integer, int bits) { return integer & integer.Bits(WidthMask(bits)); }

Vec NarrowToF32(const Value& value) {
  const Value halves = Map([](Vec x) { return x.Apply(Op::kF64ToF32); }, value);
  return InsertPart(halves.low, 1, value.low.builder->unit().bytes() / 2, halves.high).As(false);
}

Value IntegersToF64(Vec integers, bool is_signed) {
  if (is_signed) return Widen(Op::kI32ToF64, integers);
  return Map([](Vec x) { return x + 0x1p31; }, Widen(Op::kI32ToF64, integers ^ integers.SignBit()));
}

}  // namespace runir::jit::vec
