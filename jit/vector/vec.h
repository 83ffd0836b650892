// Arithmetic on one register, written once for 32-bit and for 64-bit lanes.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>

#include "jit/vector/program.h"
#include "src/prim/scalar_op.h"

namespace runir::jit::vec {

// A register of a program being built, seen as floats, as integers or as a condition, in lanes of
// one width. A condition may be used as a vector whose lanes are all ones or all zeros, and such a
// vector as a condition: it moves into or out of a mask register as needed.
struct Vec {
  Builder* builder = nullptr;
  Reg reg = kNoReg;
  bool wide = false;  // Whether lanes have 64 bits.

  int lane_bits() const { return wide ? 64 : 32; }
  int lanes() const { return builder->unit().lanes / (wide ? 2 : 1); }
  int fraction_bits() const { return wide ? 52 : 23; }
  int exponent_bias() const { return wide ? 1023 : 127; }
  const Node& node() const { return builder->node(reg); }
  Vec With(Reg other) const { return {builder, other, wide}; }
  Vec As(bool other_width) const { return {builder, AsVector(), other_width}; }

  bool is_mask() const { return builder->IsMask(reg); }
  // The register to give an instruction that takes a vector, or one that takes a condition.
  Reg AsVector() const;
  Reg AsCondition() const;

  // Constants with lanes of the same width.
  Vec Bits(uint64_t bits) const;
  Vec Float(double value) const { return Bits(BitsOf(value)); }
  Vec SignBit() const { return Bits(uint64_t{1} << (lane_bits() - 1)); }
  Vec AllOnes() const { return Bits(~uint64_t{0}); }
  uint64_t BitsOf(double value) const;
  // What every lane holds, if this is such a constant.
  std::optional<uint64_t> constant() const;
  std::optional<double> constant_float() const;

  // For ops that take vectors.
  Vec Apply(Op op, int imm = 0, int bytes = 0) const;
  Vec Apply(Op op, Vec other, int imm = 0, int bytes = 0) const;
};

// Floats. Comparisons give conditions, and are false for NaN.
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
Vec Select(Vec condition, Vec if_true, Vec if_false);
// The same, with a bit of `lanes` for each lane.
Vec SelectLanes(uint32_t lanes, Vec if_true, Vec if_false);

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

// As many elements as a vector has 32-bit lanes, of any type. Those of more than 32 bits take two
// registers; for the others, `high` is unset. Integers are zero-extended, an i1 is a condition, and
// narrow floats are widened to f32.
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

// Converts 32-bit lanes to 64-bit lanes with an op that widens.
Value Widen(Op op, Vec narrow);
// The low 32 bits of each 64-bit lane.
Vec LowWords(const Value& wide);
// A condition for 64-bit lanes from an i1, and the reverse.
Value WidenCondition(Vec condition);
Vec NarrowCondition(const Value& condition);

// Lane i of the result is lane `source(i)` of `a`, or of `b` if that counts past the lanes of `a`.
// Where both are read, the result must keep each lane in its place, or take half of each block or
// of the whole vector from `a` and the other half from `b`, in the same way in every block.
Vec Shuffle(Vec a, Vec b, absl::FunctionRef<int(int)> source);
inline Vec Shuffle(Vec a, absl::FunctionRef<int(int)> source) { return Shuffle(a, a, source); }
// A part is a block, or half of a vector.
Vec ExtractPart(Vec whole, int number, int bytes);
inline Vec InsertPart(Vec whole, int number, int bytes, Vec part) {
  return whole.Apply(Op::kInsertPart, part, number, bytes);
}

// `fast`, but with `op` of `a` and `b` from prim::Evaluate in the lanes of `condition`.
Vec EvaluateWhere(Vec condition, Vec fast, prim::ScalarOp op, ElementType type, Vec a, Vec b);

}  // namespace runir::jit::vec
