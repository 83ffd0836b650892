// Arithmetic on one register, written once for 32-bit and for 64-bit lanes.
#pragma once

#include <cstdint>
#include <optional>

#include "jit/vector/program.h"
#include "src/prim/scalar_op.h"

namespace runir::jit::vec {

// A register of a program being built, seen as floats, as integers or as masks of one width.
struct Vec {
  Builder* builder = nullptr;
  Reg reg = kNoReg;
  bool wide = false;  // Whether lanes have 64 bits.

  int lane_bits() const { return wide ? 64 : 32; }
  int fraction_bits() const { return wide ? 52 : 23; }
  int exponent_bias() const { return wide ? 1023 : 127; }
  const Node& node() const { return builder->node(reg); }
  Vec With(Reg other) const { return {builder, other, wide}; }
  Vec As(bool other_width) const { return {builder, reg, other_width}; }

  // Constants with lanes of the same width.
  Vec Bits(uint64_t bits) const;
  Vec Float(double value) const { return Bits(BitsOf(value)); }
  Vec SignBit() const { return Bits(uint64_t{1} << (lane_bits() - 1)); }
  Vec AllOnes() const { return Bits(~uint64_t{0}); }
  uint64_t BitsOf(double value) const;
  // What every lane holds, if this is such a constant.
  std::optional<uint64_t> constant() const;
  std::optional<double> constant_float() const;

  Vec Apply(Op op) const { return With(builder->Emit(op, reg)); }
  Vec Apply(Op op, Vec other) const { return With(builder->Emit(op, reg, other.reg)); }
  Vec ApplyImm(Op op, int imm) const { return With(builder->EmitImm(op, imm, reg)); }
  Vec ApplyImm(Op op, int imm, Vec other) const {
    return With(builder->EmitImm(op, imm, reg, other.reg));
  }
};

// Floats. Comparisons give masks, and are false for NaN.
Vec operator+(Vec a, Vec b);
Vec operator-(Vec a, Vec b);
Vec operator*(Vec a, Vec b);
Vec operator/(Vec a, Vec b);
Vec operator-(Vec a);
inline Vec operator+(Vec a, double b) { return a + a.Float(b); }
inline Vec operator-(Vec a, double b) { return a - a.Float(b); }
inline Vec operator*(Vec a, double b) { return a * a.Float(b); }
Vec Fma(Vec a, Vec b, Vec c);
inline Vec Fma(Vec a, double b, Vec c) { return Fma(a, a.Float(b), c); }
Vec Abs(Vec a);
Vec CopySign(Vec magnitude, Vec sign);
Vec Sqrt(Vec a);
enum class Rounding : uint8_t { kNearestEven, kDown, kUp, kTowardZero };
Vec Round(Vec a, Rounding rounding);
Vec PickGreater(Vec a, Vec b);              // a > b ? a : b
Vec PickLess(Vec a, Vec b);                 // a < b ? a : b
Vec Clamp(Vec a, double low, double high);  // Keeps NaN.
Vec Equal(Vec a, Vec b);
Vec Less(Vec a, Vec b);
Vec LessOrEqual(Vec a, Vec b);
Vec EitherIsNan(Vec a, Vec b);
inline Vec IsNan(Vec a) { return EitherIsNan(a, a); }

// Bits.
Vec operator&(Vec a, Vec b);
Vec operator|(Vec a, Vec b);
Vec operator^(Vec a, Vec b);
inline Vec operator~(Vec a) { return a ^ a.AllOnes(); }
Vec operator<<(Vec a, int count);
Vec operator>>(Vec a, int count);
Vec ShiftRightSigned(Vec a, int count);
Vec Select(Vec mask, Vec if_true, Vec if_false);

// Integers that fill their lanes. A shift by the width or more shifts every bit out.
Vec AddInt(Vec a, Vec b);
Vec SubInt(Vec a, Vec b);
Vec MulInt(Vec a, Vec b);
Vec operator<<(Vec a, Vec counts);
Vec operator>>(Vec a, Vec counts);
Vec EqualInt(Vec a, Vec b);
Vec LessSigned(Vec a, Vec b);
Vec LessUnsigned(Vec a, Vec b);
inline Vec IsNegative(Vec a) { return LessSigned(a, a.Bits(0)); }

// Eight elements of any type. Those of more than 32 bits take two registers; for the others, `high`
// is unset. Integers are zero-extended, an i1 is a mask, and narrow floats are widened to f32.
struct Value {
  Vec low;
  Vec high;

  bool is_set() const { return low.reg != kNoReg; }
  bool wide() const { return low.wide; }
};

// Applies `function` to each register of the values.
template <typename Function, typename... Values>
Value Map(Function function, const Value& first, const Values&... rest) {
  const Vec low = function(first.low, rest.low...);
  if (!first.wide()) return {low};
  const bool repeats = first.low.reg == first.high.reg && ((rest.low.reg == rest.high.reg) && ...);
  return {low, repeats ? low : function(first.high, rest.high...)};
}

// Converts 32-bit lanes to 64-bit lanes with an op of Form::kWiden.
Value Widen(Op op, Vec narrow);
// The low 32 bits of each 64-bit lane.
Vec LowWords(const Value& wide);
// Joins the low halves of two registers.
Vec Concatenate(Vec low, Vec high);
Vec HighHalf(Vec whole);

// `fast`, but with `op` of `a` and `b` from prim::Evaluate in the lanes of `mask`.
Vec EvaluateWhere(Vec mask, Vec fast, prim::ScalarOp op, ElementType type, Vec a, Vec b);

}  // namespace runir::jit::vec
