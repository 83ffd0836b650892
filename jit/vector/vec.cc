#include "jit/vector/vec.h"

#include <bit>
#include <utility>

#include "jit/vector/scalar_call.h"
#include "runtime/element_bits.h"

namespace runir::jit::vec {
namespace {

// The predicates of vcmpps.
constexpr int kIsEqual = 0x00;
constexpr int kIsUnordered = 0x03;
constexpr int kIsLess = 0x11;
constexpr int kIsLessOrEqual = 0x12;
constexpr int kSuppressInexact = 8;  // For vroundps.

Vec Binary(Op narrow, Op wide, Vec a, Vec b) { return a.Apply(a.wide ? wide : narrow, b); }

Vec Compare(int predicate, Vec a, Vec b) {
  return a.ApplyImm(a.wide ? Op::kComparePd : Op::kComparePs, predicate, b);
}

bool IsZero(Vec a) { return a.constant() == 0; }
bool IsAllOnes(Vec a) { return a.constant() == WidthMask(a.lane_bits()); }

// If `a` is x ^ bits, replaces it by x.
bool StripXor(Vec& a, uint64_t bits) {
  if (a.node().op != Op::kXor || a.With(a.node().operands[1]).constant() != bits) return false;
  a.reg = a.node().operands[0];
  return true;
}
bool StripNegation(Vec& a) { return StripXor(a, uint64_t{1} << (a.lane_bits() - 1)); }
bool StripNot(Vec& a) { return StripXor(a, WidthMask(a.lane_bits())); }

void PutConstantLast(Vec& a, Vec& b) {
  if (a.node().op == Op::kConstant) std::swap(a, b);
}

}  // namespace

Vec Vec::Bits(uint64_t bits) const {
  const uint64_t word = wide ? bits : (bits & WidthMask(32)) | bits << 32;
  return With(builder->Constant({word, word, word, word}));
}

uint64_t Vec::BitsOf(double value) const { return DoubleToBits(wide ? kF64 : kF32, value); }

std::optional<uint64_t> Vec::constant() const {
  const std::optional<uint64_t> word = builder->SplatBits(reg);
  if (!word || wide) return word;
  return *word >> 32 == (*word & WidthMask(32)) ? std::optional(*word >> 32) : std::nullopt;
}

std::optional<double> Vec::constant_float() const {
  const std::optional<uint64_t> bits = constant();
  return bits ? std::optional(BitsToDouble(wide ? kF64 : kF32, *bits)) : std::nullopt;
}

Vec operator+(Vec a, Vec b) {
  PutConstantLast(a, b);
  return Binary(Op::kAddPs, Op::kAddPd, a, b);
}
Vec operator-(Vec a, Vec b) { return Binary(Op::kSubPs, Op::kSubPd, a, b); }
Vec operator*(Vec a, Vec b) {
  PutConstantLast(a, b);
  return Binary(Op::kMulPs, Op::kMulPd, a, b);
}
Vec operator/(Vec a, Vec b) { return Binary(Op::kDivPs, Op::kDivPd, a, b); }
Vec operator-(Vec a) { return a ^ a.SignBit(); }

Vec Fma(Vec a, Vec b, Vec c) {
  Op op = a.wide ? Op::kFmaPd : Op::kFmaPs;
  if (StripNegation(a)) {
    op = a.wide ? Op::kFnmaPd : Op::kFnmaPs;
  } else if (StripNegation(c)) {
    op = a.wide ? Op::kFmsPd : Op::kFmsPs;
  }
  PutConstantLast(b, a);  // Only the first factor can be read from memory.
  return a.With(a.builder->Emit(op, a.reg, b.reg, c.reg));
}

Vec Abs(Vec a) { return a & a.Bits(WidthMask(a.lane_bits() - 1)); }
Vec CopySign(Vec magnitude, Vec sign) { return Abs(magnitude) | (sign & sign.SignBit()); }
Vec Sqrt(Vec a) { return a.Apply(a.wide ? Op::kSqrtPd : Op::kSqrtPs); }

Vec Round(Vec a, Rounding rounding) {
  return a.ApplyImm(a.wide ? Op::kRoundPd : Op::kRoundPs,
                    static_cast<int>(rounding) | kSuppressInexact);
}

Vec PickGreater(Vec a, Vec b) { return Binary(Op::kMaxPs, Op::kMaxPd, a, b); }
Vec PickLess(Vec a, Vec b) { return Binary(Op::kMinPs, Op::kMinPd, a, b); }
Vec Clamp(Vec a, double low, double high) {
  const Vec at_least_low = PickGreater(a.Float(low), a);
  return PickLess(a.Float(high), at_least_low);
}

Vec Equal(Vec a, Vec b) { return Compare(kIsEqual, a, b); }
Vec Less(Vec a, Vec b) { return Compare(kIsLess, a, b); }
Vec LessOrEqual(Vec a, Vec b) { return Compare(kIsLessOrEqual, a, b); }
Vec EitherIsNan(Vec a, Vec b) { return Compare(kIsUnordered, a, b); }

Vec operator&(Vec a, Vec b) {
  PutConstantLast(a, b);
  if (a.constant() && b.constant()) return a.Bits(*a.constant() & *b.constant());
  if (IsAllOnes(b)) return a;
  if (IsZero(b)) return b;
  if (StripNot(a)) return a.Apply(Op::kAndNot, b);
  if (StripNot(b)) return b.Apply(Op::kAndNot, a);
  return a.Apply(Op::kAnd, b);
}

Vec operator|(Vec a, Vec b) {
  PutConstantLast(a, b);
  return IsZero(b) ? a : a.Apply(Op::kOr, b);
}

Vec operator^(Vec a, Vec b) {
  PutConstantLast(a, b);
  if (const std::optional<uint64_t> bits = b.constant()) {
    if (a.constant()) return a.Bits(*a.constant() ^ *bits);
    if (*bits == 0 || StripXor(a, *bits)) return a;
  }
  return a.Apply(Op::kXor, b);
}

Vec operator<<(Vec a, int count) {
  if (a.constant()) return a.Bits(*a.constant() << count);
  return count == 0 ? a : a.ApplyImm(a.wide ? Op::kShl64 : Op::kShl32, count);
}

Vec operator>>(Vec a, int count) {
  if (a.constant()) return a.Bits(*a.constant() >> count);
  return count == 0 ? a : a.ApplyImm(a.wide ? Op::kShrU64 : Op::kShrU32, count);
}

Vec ShiftRightSigned(Vec a, int count) {
  if (a.constant()) return a.Bits(SignExtend(*a.constant(), a.lane_bits()) >> count);
  if (count == 0) return a;
  if (!a.wide) return a.ApplyImm(Op::kShrS32, count);
  const Vec sign = a.SignBit() >> count;
  return SubInt((a >> count) ^ sign, sign);
}

Vec Select(Vec mask, Vec if_true, Vec if_false) {
  if (StripNot(mask)) std::swap(if_true, if_false);
  if (IsZero(if_false)) return if_true & mask;
  if (IsZero(if_true)) return if_false & ~mask;
  return if_true.With(mask.builder->Emit(Op::kBlend, if_false.reg, if_true.reg, mask.reg));
}

Vec AddInt(Vec a, Vec b) {
  PutConstantLast(a, b);
  return IsZero(b) ? a : Binary(Op::kAdd32, Op::kAdd64, a, b);
}

Vec SubInt(Vec a, Vec b) { return IsZero(b) ? a : Binary(Op::kSub32, Op::kSub64, a, b); }

Vec MulInt(Vec a, Vec b) {
  PutConstantLast(a, b);
  if (std::has_single_bit(b.constant().value_or(0))) return a << std::countr_zero(*b.constant());
  if (!a.wide) return a.Apply(Op::kMul32, b);
  Vec cross = (a >> 32).Apply(Op::kMulEven32, b);
  if (const Vec b_high = b >> 32; !IsZero(b_high)) {
    cross = AddInt(cross, a.Apply(Op::kMulEven32, b_high));
  }
  const Vec low = a.Apply(Op::kMulEven32, b);
  return AddInt(low, cross << 32);
}

Vec operator<<(Vec a, Vec counts) { return Binary(Op::kShlEach32, Op::kShlEach64, a, counts); }
Vec operator>>(Vec a, Vec counts) { return Binary(Op::kShrUEach32, Op::kShrUEach64, a, counts); }
Vec EqualInt(Vec a, Vec b) { return Binary(Op::kEqual32, Op::kEqual64, a, b); }
Vec LessSigned(Vec a, Vec b) { return Binary(Op::kGreater32, Op::kGreater64, b, a); }
Vec LessUnsigned(Vec a, Vec b) { return LessSigned(a ^ a.SignBit(), b ^ b.SignBit()); }

Vec HighHalf(Vec whole) {
  if (whole.node().op == Op::kInsertHalf) return whole.With(whole.node().operands[1]);
  return whole.ApplyImm(Op::kExtractHalf, 1);
}

Vec Concatenate(Vec low, Vec high) { return low.ApplyImm(Op::kInsertHalf, 1, high); }

Value Widen(Op op, Vec narrow) {
  const Vec whole = narrow.As(true);
  if (narrow.node().op == Op::kLoad && narrow.node().bytes == kVectorBytes) {
    // Loading the halves separately costs less than extracting one.
    const auto half = [&](int offset) {
      return whole.With(narrow.builder->LoadPart(narrow.reg, offset, 16)).Apply(op);
    };
    return {half(0), half(16)};
  }
  const Vec low = whole.Apply(op);
  return {low, narrow.node().op == Op::kBroadcast32 ? low : HighHalf(whole).Apply(op)};
}

Vec LowWords(const Value& wide) {
  constexpr int kEvenWords = 0b10'00'10'00;
  const Vec mixed = wide.low.ApplyImm(Op::kShufflePair, kEvenWords, wide.high);
  return mixed.ApplyImm(Op::kPermute64, 0b11'01'10'00).As(false);
}

Vec EvaluateWhere(Vec mask, Vec fast, prim::ScalarOp op, ElementType type, Vec a, Vec b) {
  const ScalarCall call = {op, type, static_cast<uint8_t>(a.lane_bits() / 8)};
  return a.With(a.builder->Emit({.op = Op::kCallWhere,
                                 .bytes = call.lane_bytes,
                                 .operands = {a.reg, b.reg, fast.reg, mask.reg},
                                 .payload = call.Encode()}));
}

}  // namespace runir::jit::vec
