#include "jit/vector/integer_ops.h"

#include <bit>

#include "jit/vector/conversions.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"

namespace runir::jit::vec {
namespace {

using prim::ScalarOp;

// Adding it to a whole f64 below 2^51 leaves that integer in the low bits.
constexpr double kIntegerMagic = 0x1.8p52;

Vec MulHighUnsigned(Vec a, Vec b) {
  const auto product = [](Vec x, Vec y) { return x.Apply(Op::kMulLowWords, y); };
  const bool wide = a.wide;
  a = a.As(true);
  b = b.As(true);
  const Vec a_high = a >> 32;
  const Vec b_high = b >> 32;
  const Vec carry = product(a, b) >> 32;
  const Vec high = product(a_high, b_high);
  if (!wide) return SelectLanes(0xAAAAAAAA, high.As(false), carry.As(false));
  const Vec first = AddInt(product(a_high, b), carry);
  const Vec second = AddInt(product(a, b_high), Wrap(first, 32));
  return AddInt(AddInt(high, first >> 32), second >> 32);
}

// With `a` at the top of its lane, the lane's high product is the one wanted.
Vec MulHigh(Vec a, Vec b, int bits, bool is_signed) {
  a = a << (a.lane_bits() - bits);
  if (!is_signed) return MulHighUnsigned(a, b);
  b = ExtendSign(b, bits);
  const Vec high = SubInt(MulHighUnsigned(a, b), IsNegative(a) & b);
  return Wrap(SubInt(high, IsNegative(b) & a), bits);
}

Vec PopCount(Vec x) {
  VectorBits table;  // The count of each nibble, in every block.
  for (size_t i = 0; i < table.size(); ++i) {
    table[i] = i % 2 == 0 ? 0x03020201'02010100 : 0x04030302'03020201;
  }
  const auto count = [&](Vec nibbles) {
    return x.With(x.builder->Constant(table))
        .Apply(Op::kLookUpBytes, nibbles & x.Bits(0x0F0F0F0F'0F0F0F0F));
  };
  const Vec of_low_nibbles = count(x);
  Vec of_bytes = AddInt(of_low_nibbles, count(x >> 4));
  if (x.wide) of_bytes = AddInt(of_bytes, of_bytes << 32);
  // The product adds up a word's bytes in the highest of them.
  return MulInt(of_bytes.As(false), x.As(false).Bits(0x01010101)).As(x.wide) >> (x.lane_bits() - 8);
}

Vec CountLeadingZeros(Vec x, int bits) {
  for (int shift = 1; shift < bits; shift *= 2) x = x | (x >> shift);
  return SubInt(x.Bits(bits), PopCount(x));
}

Vec ShiftRightArithmetic(Vec a, Vec counts) {
  if (!a.wide) return a.Apply(Op::kShrSEach32, counts);
  const Vec sign = IsNegative(a);
  return ((a ^ sign) >> counts) ^ sign;
}

Vec LessThan(Vec a, Vec b, int bits, bool is_signed) {
  if (is_signed) return LessSigned(ExtendSign(a, bits), ExtendSign(b, bits));
  return bits < a.lane_bits() ? LessSigned(a, b) : LessUnsigned(a, b);
}

Vec IntegerExtreme(Vec a, Vec b, int bits, bool is_signed, bool greatest) {
  if (a.wide) {
    const Vec is_less = LessThan(a, b, bits, is_signed);
    return greatest ? Select(is_less, b, a) : Select(is_less, a, b);
  }
  if (!is_signed) return a.Apply(greatest ? Op::kMaxU32 : Op::kMinU32, b);
  const Op op = greatest ? Op::kMaxS32 : Op::kMinS32;
  return Wrap(ExtendSign(a, bits).Apply(op, ExtendSign(b, bits)), bits);
}

Vec ApplyToRegister(ScalarOp op, int bits, Vec a, Vec b) {
  // clang-format off
  switch (op) {
    case ScalarOp::kAddI:     return Wrap(AddInt(a, b), bits);
    case ScalarOp::kSubI:     return Wrap(SubInt(a, b), bits);
    case ScalarOp::kMulI:     return Wrap(MulInt(a, b), bits);
    case ScalarOp::kMulHighS: return MulHigh(a, b, bits, true);
    case ScalarOp::kMulHighU: return MulHigh(a, b, bits, false);
    case ScalarOp::kAnd:      return a & b;
    case ScalarOp::kOr:       return a | b;
    case ScalarOp::kXor:      return a ^ b;
    case ScalarOp::kShl:      return Wrap(a << b, bits);
    case ScalarOp::kShrS:     return Wrap(ShiftRightArithmetic(ExtendSign(a, bits), b), bits);
    case ScalarOp::kShrU:     return a >> b;
    case ScalarOp::kMaxS:     return IntegerExtreme(a, b, bits, true, true);
    case ScalarOp::kMaxU:     return IntegerExtreme(a, b, bits, false, true);
    case ScalarOp::kMinS:     return IntegerExtreme(a, b, bits, true, false);
    case ScalarOp::kMinU:     return IntegerExtreme(a, b, bits, false, false);
    case ScalarOp::kEqI:      return EqualInt(a, b);
    case ScalarOp::kLtS:      return LessThan(a, b, bits, true);
    case ScalarOp::kLtU:      return LessThan(a, b, bits, false);
    case ScalarOp::kPopCount: return PopCount(a);
    case ScalarOp::kCountLeadingZeros:  return CountLeadingZeros(a, bits);
    case ScalarOp::kCountTrailingZeros: return PopCount(Wrap(~a & AddInt(a, a.AllOnes()), bits));
    default: FailInternal("op {} takes no integers", static_cast<int>(op));
  }
  // clang-format on
}

// Divides integers held as f64, which is exact below 2^52. The result is in the low bits.
Vec DivideAsFloats(Vec a, Vec b, bool wants_remainder) {
  const Vec quotient = Round(a / b, Rounding::kTowardZero);
  return (wants_remainder ? Fma(-quotient, b, a) : quotient) + kIntegerMagic;
}

Value Divide(ScalarOp op, int bits, const Value& a, const Value& b) {
  const bool is_signed = op == ScalarOp::kDivS || op == ScalarOp::kRemS;
  const bool wants_remainder = op == ScalarOp::kRemS || op == ScalarOp::kRemU;
  const auto extend = [&](Vec x) { return is_signed ? ExtendSign(x, bits) : x; };
  const auto finish = [&](Vec result, Vec divisor) {
    const bool is_nonzero = divisor.constant().value_or(0) != 0;
    return Wrap(is_nonzero ? result : result & ~EqualInt(divisor, divisor.Bits(0)), bits);
  };
  if (!a.wide()) {
    const Value dividend = IntegersToF64(extend(a.low), is_signed || bits < 32);
    const Value divisor = IntegersToF64(extend(b.low), is_signed || bits < 32);
    const auto divide = [&](Vec x, Vec y) { return DivideAsFloats(x, y, wants_remainder); };
    return {finish(LowWords(Map(divide, dividend, divisor)), b.low)};
  }
  const auto divide = [&](Vec x, Vec y) {
    const Vec magic = x.Float(kIntegerMagic);
    const auto to_float = [&](Vec z) { return AddInt(extend(z), magic) - magic; };
    const auto excess = [&](Vec z) {
      return is_signed ? AddInt(extend(z), z.Bits(uint64_t{1} << 49)) >> 50 : z >> 50;
    };
    const Vec fast = SubInt(DivideAsFloats(to_float(x), to_float(y), wants_remainder), magic);
    const Vec is_large = LessSigned(x.Bits(0), excess(x) | excess(y));
    return EvaluateWhere(is_large, finish(fast, y), op, ElementType::Int(bits), x, y);
  };
  return Map(divide, a, b);
}

}  // namespace

Value ApplyInteger(ScalarOp op, int bits, const Value& a, const Value& b) {
  if (op < ScalarOp::kDivS || op > ScalarOp::kRemU) {
    return Map([&](Vec x, Vec y) { return ApplyToRegister(op, bits, x, y); }, a, b);
  }
  const uint64_t divisor = b.low.constant().value_or(0);
  const bool is_shift = std::has_single_bit(divisor) && (!b.wide() || b.low.reg == b.high.reg);
  if (is_shift && op == ScalarOp::kDivU) {
    return Map([&](Vec x) { return x >> std::countr_zero(divisor); }, a);
  }
  if (is_shift && op == ScalarOp::kRemU) {
    return Map([&](Vec x) { return x & x.Bits(divisor - 1); }, a);
  }
  return Divide(op, bits, a, b);
}

}  // namespace runir::jit::vec
