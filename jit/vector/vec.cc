#include "jit/vector/vec.h"

#include <array>
#include <bit>
#include <utility>

#include "jit/vector/scalar_call.h"
#include "runtime/element_bits.h"

namespace runir::jit::vec {
namespace {

Vec Binary(Op narrow, Op wide, Vec a, Vec b) { return a.Apply(a.wide ? wide : narrow, b); }

Vec Compare(Comparison comparison, Vec a, Vec b) {
  return a.Apply(a.wide ? Op::kCompareF64 : Op::kCompareF32, b, static_cast<int>(comparison));
}

// Takes the registers as they are, whether vectors or masks.
Vec EmitInLanesOf(Vec like, Op op, Reg a, Reg b = kNoReg, Reg c = kNoReg) {
  const auto bytes = static_cast<uint8_t>(like.lane_bits() / 8);
  return like.With(like.builder->Emit({.op = op, .bytes = bytes, .operands = {a, b, c, kNoReg}}));
}

Vec OnMasks(Op op, Vec a, Vec b = {}) { return a.With(a.builder->Emit(op, a.reg, b.reg)); }

bool IsZero(Vec a) { return a.constant() == 0; }
bool IsAllOnes(Vec a) { return a.constant() == WidthMask(a.lane_bits()); }

// If `a` is x ^ bits, replaces it by x.
bool StripXor(Vec& a, uint64_t bits) {
  if (a.node().op != Op::kXor || a.With(a.node().operands[1]).constant() != bits) return false;
  a.reg = a.node().operands[0];
  return true;
}
bool StripNegation(Vec& a) { return StripXor(a, uint64_t{1} << (a.lane_bits() - 1)); }
bool StripNot(Vec& a) {
  if (a.node().op != Op::kMaskNot) return StripXor(a, WidthMask(a.lane_bits()));
  a.reg = a.node().operands[0];
  return true;
}

Vec Blend(Vec condition, Vec if_true, Vec if_false) {
  if (StripNot(condition)) std::swap(if_true, if_false);
  const Reg otherwise = if_false.AsVector();
  const Reg chosen = if_true.AsVector();
  return EmitInLanesOf(if_true, Op::kSelect, otherwise, chosen, condition.AsCondition());
}

void PutMaskFirst(Vec& a, Vec& b) {
  if (b.is_mask() && !a.is_mask()) std::swap(a, b);
}

void PutConstantLast(Vec& a, Vec& b) {
  if (a.node().op == Op::kConstant) std::swap(a, b);
}

}  // namespace

Reg Vec::AsVector() const {
  return is_mask() ? EmitInLanesOf(*this, Op::kMaskToLanes, reg).reg : reg;
}

Reg Vec::AsCondition() const {
  if (is_mask() || !builder->unit().has_masks()) return reg;
  return EmitInLanesOf(*this, Op::kLanesToMask, reg).reg;
}

Vec Vec::Apply(Op op, int imm, int bytes) const { return Apply(op, Vec{}, imm, bytes); }

Vec Vec::Apply(Op op, Vec other, int imm, int bytes) const {
  return With(builder->Emit(
      {.op = op,
       .imm = static_cast<uint8_t>(imm),
       .bytes = static_cast<uint8_t>(bytes),
       .operands = {AsVector(), other.reg == kNoReg ? kNoReg : other.AsVector(), kNoReg, kNoReg}}));
}

Vec Vec::Bits(uint64_t bits) const {
  VectorBits words;
  words.fill(wide ? bits : (bits & WidthMask(32)) | bits << 32);
  return With(builder->Constant(words));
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
  return Binary(Op::kAddF32, Op::kAddF64, a, b);
}
Vec operator-(Vec a, Vec b) { return Binary(Op::kSubF32, Op::kSubF64, a, b); }
Vec operator*(Vec a, Vec b) {
  PutConstantLast(a, b);
  return Binary(Op::kMulF32, Op::kMulF64, a, b);
}
Vec operator/(Vec a, Vec b) { return Binary(Op::kDivF32, Op::kDivF64, a, b); }
Vec operator-(Vec a) { return a ^ a.SignBit(); }

Vec Fma(Vec a, Vec b, Vec c) {
  Op op = a.wide ? Op::kFmaF64 : Op::kFmaF32;
  if (StripNegation(a)) {
    op = a.wide ? Op::kFnmaF64 : Op::kFnmaF32;
  } else if (StripNegation(c)) {
    op = a.wide ? Op::kFmsF64 : Op::kFmsF32;
  }
  PutConstantLast(b, a);  // Only the first factor can be read from memory.
  return a.With(
      a.builder->Emit({.op = op, .operands = {a.AsVector(), b.AsVector(), c.AsVector(), kNoReg}}));
}

Vec Abs(Vec a) { return a & a.Bits(WidthMask(a.lane_bits() - 1)); }
Vec CopySign(Vec magnitude, Vec sign) { return Abs(magnitude) | (sign & sign.SignBit()); }
Vec Sqrt(Vec a) { return a.Apply(a.wide ? Op::kSqrtF64 : Op::kSqrtF32); }

Vec Round(Vec a, Rounding rounding) {
  return a.Apply(a.wide ? Op::kRoundF64 : Op::kRoundF32, static_cast<int>(rounding));
}

Vec PickGreater(Vec a, Vec b) { return Binary(Op::kPickGreaterF32, Op::kPickGreaterF64, a, b); }
Vec PickLess(Vec a, Vec b) { return Binary(Op::kPickLessF32, Op::kPickLessF64, a, b); }
Vec Clamp(Vec a, double low, double high) {
  const Vec at_least_low = PickGreater(a.Float(low), a);
  return PickLess(a.Float(high), at_least_low);
}

Vec Equal(Vec a, Vec b) { return Compare(Comparison::kEqual, a, b); }
Vec Less(Vec a, Vec b) { return Compare(Comparison::kLess, a, b); }
Vec LessOrEqual(Vec a, Vec b) { return Compare(Comparison::kLessOrEqual, a, b); }
Vec EitherIsNan(Vec a, Vec b) { return Compare(Comparison::kUnordered, a, b); }

Vec operator&(Vec a, Vec b) {
  PutConstantLast(a, b);
  if (a.constant() && b.constant()) return a.Bits(*a.constant() & *b.constant());
  if (IsAllOnes(b)) return a;
  if (IsZero(b)) return b;
  PutMaskFirst(a, b);
  if (b.is_mask()) {
    if (StripNot(a)) return OnMasks(Op::kMaskAndNot, a, b);
    if (StripNot(b)) return OnMasks(Op::kMaskAndNot, b, a);
    return OnMasks(Op::kMaskAnd, a, b);
  }
  if (a.is_mask()) return Blend(a, b, b.Bits(0));
  if (StripNot(a)) return a.Apply(Op::kAndNot, b);
  if (StripNot(b)) return b.Apply(Op::kAndNot, a);
  return a.Apply(Op::kAnd, b);
}

Vec operator|(Vec a, Vec b) {
  PutConstantLast(a, b);
  if (IsZero(b)) return a;
  PutMaskFirst(a, b);
  if (b.is_mask()) return OnMasks(Op::kMaskOr, a, b);
  return a.is_mask() ? Blend(a, b.AllOnes(), b) : a.Apply(Op::kOr, b);
}

Vec operator^(Vec a, Vec b) {
  PutConstantLast(a, b);
  if (const std::optional<uint64_t> bits = b.constant()) {
    if (a.constant()) return a.Bits(*a.constant() ^ *bits);
    if (*bits == 0 || StripXor(a, *bits)) return a;
    if (a.is_mask() && IsAllOnes(b)) return StripNot(a) ? a : OnMasks(Op::kMaskNot, a);
  }
  return a.is_mask() && b.is_mask() ? OnMasks(Op::kMaskXor, a, b) : a.Apply(Op::kXor, b);
}

Vec operator<<(Vec a, int count) {
  if (a.constant()) return a.Bits(*a.constant() << count);
  return count == 0 ? a : a.Apply(a.wide ? Op::kShl64 : Op::kShl32, count);
}

Vec operator>>(Vec a, int count) {
  if (a.constant()) return a.Bits(*a.constant() >> count);
  return count == 0 ? a : a.Apply(a.wide ? Op::kShrU64 : Op::kShrU32, count);
}

Vec ShiftRightSigned(Vec a, int count) {
  if (a.constant()) return a.Bits(SignExtend(*a.constant(), a.lane_bits()) >> count);
  if (count == 0) return a;
  if (!a.wide) return a.Apply(Op::kShrS32, count);
  const Vec sign = a.SignBit() >> count;
  return SubInt((a >> count) ^ sign, sign);
}

Vec Select(Vec condition, Vec if_true, Vec if_false) {
  if (StripNot(condition)) std::swap(if_true, if_false);
  if (IsZero(if_false)) return if_true & condition;
  if (IsZero(if_true)) return if_false & ~condition;
  if (if_true.is_mask() && if_false.is_mask()) {
    const Vec chosen = condition & if_true;
    return chosen | (~condition & if_false);
  }
  return Blend(condition, if_true, if_false);
}

Vec SelectLanes(uint32_t lanes, Vec if_true, Vec if_false) {
  Builder& builder = *if_true.builder;
  const int count = if_true.lanes();
  lanes &= WidthMask(count);
  if (lanes == 0) return if_false;
  if (lanes == WidthMask(count)) return if_true;
  if (builder.unit().has_masks()) {
    return Select(if_true.With(builder.MaskConstant(lanes)), if_true, if_false);
  }
  return Shuffle(if_false, if_true, [&](int i) { return (lanes >> i & 1) != 0 ? count + i : i; });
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
  Vec cross = (a >> 32).Apply(Op::kMulLowWords, b);
  if (const Vec b_high = b >> 32; !IsZero(b_high)) {
    cross = AddInt(cross, a.Apply(Op::kMulLowWords, b_high));
  }
  const Vec low = a.Apply(Op::kMulLowWords, b);
  return AddInt(low, cross << 32);
}

Vec operator<<(Vec a, Vec counts) { return Binary(Op::kShlEach32, Op::kShlEach64, a, counts); }
Vec operator>>(Vec a, Vec counts) { return Binary(Op::kShrUEach32, Op::kShrUEach64, a, counts); }
Vec EqualInt(Vec a, Vec b) { return Binary(Op::kEqual32, Op::kEqual64, a, b); }
Vec LessSigned(Vec a, Vec b) { return Binary(Op::kGreater32, Op::kGreater64, b, a); }
Vec LessUnsigned(Vec a, Vec b) { return LessSigned(a ^ a.SignBit(), b ^ b.SignBit()); }

Vec Shuffle(Vec a, Vec b, absl::FunctionRef<int(int)> source) {
  const int words = a.lane_bits() / 32;
  std::array<uint32_t, kWideUnit.lanes> sources = {};
  for (int word = 0; word < a.lanes() * words; ++word) {
    const int lane = source(word / words);
    sources[word] = (a.reg == b.reg ? lane % a.lanes() : lane) * words + word % words;
  }
  Builder& builder = *a.builder;
  const int64_t pattern =
      builder.node(builder.Constant(std::bit_cast<VectorBits>(sources))).payload;
  return a.With(builder.Emit({.op = Op::kShuffle,
                              .operands = {a.AsVector(), b.AsVector(), kNoReg, kNoReg},
                              .payload = pattern}));
}

Vec ExtractPart(Vec whole, int number, int bytes) {
  if (number == 0) return whole;
  const Node node = whole.node();
  if (node.op == Op::kInsertPart && node.imm == number && node.bytes == bytes) {
    return whole.With(node.operands[1]);
  }
  return whole.Apply(Op::kExtractPart, number, bytes);
}

Value Widen(Op op, Vec narrow) {
  const int half_bytes = narrow.builder->unit().bytes() / 2;
  const Vec whole = narrow.As(true);
  if (whole.node().op == Op::kLoad && whole.node().bytes == 2 * half_bytes) {
    // Loading the halves separately costs less than extracting one.
    const auto half = [&](int offset) {
      return whole.With(whole.builder->LoadPart(whole.reg, offset, half_bytes)).Apply(op);
    };
    return {half(0), half(half_bytes)};
  }
  const Vec low = whole.Apply(op);
  return {low,
          whole.node().op == Op::kBroadcast ? low : ExtractPart(whole, 1, half_bytes).Apply(op)};
}

Vec LowWords(const Value& wide) {
  const Vec low = wide.low.As(false);
  return Shuffle(low, wide.high.As(false), [](int i) { return 2 * i; });
}

Value WidenCondition(Vec condition) {
  const Node node = condition.node();
  const auto wide = [&](Reg reg) { return Vec{condition.builder, reg, true}; };
  const auto is_wide_comparison = [&](Reg reg) {
    const Op op = wide(reg).node().op;
    return op == Op::kCompareF64 || op == Op::kEqual64 || op == Op::kGreater64;
  };
  if (node.op == Op::kMaskJoin ||
      (node.op == Op::kShuffle && is_wide_comparison(node.operands[0]) &&
       is_wide_comparison(node.operands[1]))) {
    const Value halves = {wide(node.operands[0]), wide(node.operands[1])};
    if (NarrowCondition(halves).reg == condition.reg) return halves;
  }
  if (!condition.is_mask()) return Widen(Op::kS32To64, condition);
  return {wide(condition.reg), wide(OnMasks(Op::kMaskHighHalf, condition).reg)};
}

Vec NarrowCondition(const Value& condition) {
  if (!condition.low.is_mask() || !condition.high.is_mask()) return LowWords(condition);
  return {condition.low.builder, OnMasks(Op::kMaskJoin, condition.low, condition.high).reg};
}

Vec EvaluateWhere(Vec condition, Vec fast, prim::ScalarOp op, ElementType type, Vec a, Vec b) {
  const ScalarCall call = {op, type, static_cast<uint8_t>(a.lane_bits() / 8)};
  return a.With(a.builder->Emit(
      {.op = Op::kCallWhere,
       .bytes = call.lane_bytes,
       .operands = {a.AsVector(), b.AsVector(), fast.AsVector(), condition.AsCondition()},
       .payload = call.Encode()}));
}

}  // namespace runir::jit::vec
