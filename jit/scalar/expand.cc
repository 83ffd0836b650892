#include "jit/scalar/expand.h"

#include <bit>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"

namespace runir::jit::scalar {
namespace {

using enum prim::ScalarOp;
using prim::Range;
using prim::ScalarOp;
using Kind = Statement::Kind;

struct PackedOp {
  ScalarOp op;
  ElementType result;
  ElementType operand;
  uint8_t padding[3] = {};
};

uint64_t EvaluatePacked(uint64_t packed, uint64_t a, uint64_t b, uint64_t c) noexcept {
  const auto [op, result, operand, padding] = std::bit_cast<PackedOp>(packed);
  return prim::Evaluate(op, result, operand, a, b, c);
}

// Whether it is a float that takes more than a few instructions to convert. The CPU converts f16
// itself, and a bf16 is the upper half of an f32.
bool IsEmulated(ElementType type) { return IsNarrowFloat(type) && type != kF16 && type != kBF16; }

bool ReadsSign(ScalarOp op) {
  return op == kDivS || op == kRemS || op == kShrS || op == kLtS || op == kMulHighS;
}

class Expander {
 public:
  Expander(Writer& writer, ScalarOp op, ElementType type, Value a, Value b, Value c)
      : w_(writer), op_(op), type_(type), a_(a), b_(b), c_(c), from_(writer.TypeOf(a)) {}

  Value Run() {
    if (op_ == kSelect) return ExpandSelect();
    if (op_ == kBitcast) return Native();
    if (IsEmulated(from_) || IsEmulated(type_)) return CallEvaluate();
    if (prim::IsConversion(op_)) return ExpandConversion();
    return from_.is_float() ? ExpandFloat() : ExpandInteger();
  }

 private:
  Value Native() {
    const Kind kind = prim::IsComparison(op_) ? Kind::kCompare : Kind::kApply;
    return w_.Pure({.kind = kind, .op = op_, .operands = {a_, b_, c_, kNone}}, type_);
  }

  Value CallEvaluate() {
    Statement call{.kind = Kind::kCall, .immediate = reinterpret_cast<int64_t>(&EvaluatePacked)};
    call.operands = {Int(std::bit_cast<uint64_t>(PackedOp{op_, type_, from_})), a_, b_, c_};
    for (Value& operand : call.operands) {
      operand = operand == kNone ? Int(0) : CleanBits(w_, operand);
    }
    return FromBits(w_.Apply(kTruncI, ElementType::Int(type_.bits), w_.Pure(call, kI64)));
  }

  Value ExpandSelect() {
    if (type_.is_float()) return FromBits(Select(a_, Bits(b_), Bits(c_)));
    Statement select = w_.Conditional(Kind::kSelect, a_, true);
    select.operands[2] = b_;
    select.operands[3] = c_;
    return w_.Pure(select, type_);
  }

  Value ExpandFloat() {
    const uint64_t sign = uint64_t{1} << (from_.bits - 1);
    if (op_ == kNegF) return FromBits(Do(kXor, Bits(a_), sign));
    if (op_ == kAbsF) return FromBits(Do(kAnd, Bits(a_), ~sign));
    if (op_ == kCopySign) {
      return FromBits(Do(kOr, Do(kAnd, Bits(a_), ~sign), Do(kAnd, Bits(b_), sign)));
    }
    if (IsNarrowFloat(from_)) {
      if (op_ == kFma) return CallEvaluate();
      const Value a = ToFloat(kF32, a_);
      const Value b = b_ == kNone ? kNone : ToFloat(kF32, b_);
      return prim::IsComparison(op_) ? w_.Apply(op_, kI1, a, b)
                                     : ToFloat(type_, w_.Apply(op_, kF32, a, b));
    }
    if (op_ == kRsqrt) {
      return Do(kDivF, w_.Constant(type_, DoubleToBits(type_, 1)), w_.Apply(kSqrt, type_, a_));
    }
    return prim::IsTranscendental(op_) || op_ == kRemF || op_ == kRound ? CallEvaluate() : Native();
  }

  Value ExpandConversion() {
    switch (op_) {
      case kConvertF:
        return ExpandFloatConversion();
      case kSToF:
      case kUToF:
        return ExpandToFloat();
      case kFToS:
      case kFToU:
        return ExpandFromFloat();
      default:
        break;
    }
    // An index that is narrowed and widened again, as arith.index_cast does, is usually unchanged.
    if (const std::optional<Statement> narrowed = w_.DefinitionOf(a_, kTruncI);
        narrowed && op_ == kExtS && w_.TypeOf(narrowed->operands[0]) == type_) {
      const Range range = w_.RangeOf(narrowed->operands[0]);
      const Range fits = Range::Any(from_);
      if (range.low >= fits.low && range.high <= fits.high) return narrowed->operands[0];
    }
    return Native();
  }

  Value ExpandFloatConversion() {
    if (from_ == kF64 && IsNarrowFloat(type_)) return CallEvaluate();
    if (from_ != kF32 && type_ != kF32) return ToFloat(type_, ToFloat(kF32, a_));
    if (from_ == kBF16) return FromBits(Do(kShl, w_.Apply(kExtU, kI32, Bits(a_)), uint64_t{16}));
    if (type_ != kBF16) return Native();
    const Value bits = CleanBits(w_, a_);
    const Value is_odd = Do(kAnd, ShiftRight(bits, 16), uint64_t{1});
    const Value rounded = Do(kAddI, Do(kAddI, bits, uint64_t{0x7fff}), is_odd);
    const Value kept =
        Select(Do(kEqF, a_, a_), rounded, Do(kOr, bits, uint64_t{0x400000}));  // A quiet NaN.
    return FromBits(w_.Apply(kTruncI, kI16, ShiftRight(kept, 16)));
  }

  Value ExpandToFloat() {
    const Value wide = w_.Apply(op_ == kSToF ? kExtS : kExtU, kI64, a_);
    if (op_ == kUToF && !w_.RangeOf(wide).non_negative()) return CallEvaluate();
    if (IsNarrowFloat(type_)) {
      return from_.bits <= 24 ? ToFloat(type_, w_.Apply(kSToF, kF32, wide)) : CallEvaluate();
    }
    return op_ == kSToF && from_ == kI64 ? Native() : w_.Apply(kSToF, type_, wide);
  }

  Value ExpandFromFloat() {
    if (type_ == kI64 && op_ == kFToU) return CallEvaluate();
    if (type_ == kI64 && from_ == kF64) return Native();
    const Value wide = w_.Apply(kFToS, kI64, ToFloat(kF64, a_));
    const Range limits =
        op_ == kFToS ? Range::Any(type_) : Range{0, static_cast<int64_t>(WidthMask(type_.bits))};
    return w_.Apply(kTruncI, type_, Do(kMinS, Do(kMaxS, wide, Int(limits.low)), Int(limits.high)));
  }

  Value ExpandInteger() {
    // clang-format off
    switch (op_) {
      case kAddI: case kSubI: return type_ == kI1 ? Do(kXor, a_, b_) : ExpandSum();
      case kMulI: return type_ == kI1 ? Do(kAnd, a_, b_) : Native();
      case kAnd: case kOr: return Native();
      case kXor: return type_ == kI1 && w_.ConstantOf(b_) == 1
                            ? w_.Pure(w_.Conditional(Kind::kCompare, a_, false), kI1) : Native();
      case kMaxS: return Select(Do(kLtS, a_, b_), b_, a_);
      case kMaxU: return Select(Do(kLtU, a_, b_), b_, a_);
      case kMinS: return Select(Do(kLtS, a_, b_), a_, b_);
      case kMinU: return Select(Do(kLtU, a_, b_), a_, b_);
      default: break;
    }
    if (from_ != kI64) return ExpandNarrow();
    switch (op_) {
      case kShl: case kShrS: case kShrU: return ExpandShift();
      case kDivS: case kDivU: case kRemS: case kRemU: return ExpandDivision();
      default: return Native();
    }
    // clang-format on
  }

  // Keeps one constant, at the outside of a sum, where an address can take it.
  Value ExpandSum() {
    const std::optional<uint64_t> added = w_.ConstantOf(b_);
    if (!added) return Native();
    if (op_ == kSubI) return Do(kAddI, a_, -*added);
    const std::optional<Statement> inner = w_.DefinitionOf(a_, kAddI);
    if (!inner || !w_.ConstantOf(inner->operands[1])) return Native();
    return Do(kAddI, inner->operands[0], *added + *w_.ConstantOf(inner->operands[1]));
  }

  Value ExpandNarrow() {
    const bool high_half = op_ == kMulHighS || op_ == kMulHighU;
    if (high_half && from_.bits > 32) return CallEvaluate();
    const ScalarOp extend = ReadsSign(op_) ? kExtS : kExtU;
    const Value a = w_.Apply(extend, kI64, a_);
    const Value b = b_ == kNone ? kNone : w_.Apply(op_ == kShrS ? kExtU : extend, kI64, b_);
    if (prim::IsComparison(op_)) return Do(op_, a, b);
    Value wide = high_half ? ShiftRight(Do(kMulI, a, b), from_.bits) : w_.Apply(op_, kI64, a, b);
    if (op_ == kCountLeadingZeros) wide = Do(kSubI, wide, Int(64 - from_.bits));
    if (op_ == kCountTrailingZeros) wide = Do(kMinS, wide, Int(from_.bits));
    return w_.Apply(kTruncI, type_, wide);
  }

  Value ExpandShift() {
    if (w_.RangeOf(b_).IsIndexFor(64)) return Native();
    if (op_ == kShrS) return Do(op_, a_, Do(kMinU, b_, Int(63)));
    return Select(Do(kLtU, b_, Int(64)), Do(op_, a_, Do(kAnd, b_, Int(63))), Int(0));
  }

  Value ExpandDivision() {
    const bool remainder = op_ == kRemS || op_ == kRemU;
    const auto divisor = static_cast<int64_t>(w_.ConstantOf(b_).value_or(0));
    if (divisor <= 0) return Native();
    const bool may_be_negative = ReadsSign(op_) && !w_.RangeOf(a_).non_negative();
    if (remainder && !may_be_negative && std::has_single_bit(static_cast<uint64_t>(divisor))) {
      return Do(kAnd, a_, Int(divisor - 1));
    }
    if (remainder) return Do(kSubI, a_, Do(kMulI, Do(op_ == kRemS ? kDivS : kDivU, a_, b_), b_));
    if (!may_be_negative) return DivideUnsigned(a_, divisor);
    const Value sign = Do(kShrS, a_, Int(63));
    const auto apply_sign = [&](Value value) { return Do(kSubI, Do(kXor, value, sign), sign); };
    return apply_sign(DivideUnsigned(apply_sign(a_), divisor));
  }

  // Multiplies by a reciprocal, after Granlund and Montgomery.
  Value DivideUnsigned(Value a, uint64_t divisor) {
    const int log = std::bit_width(divisor - 1);
    if (std::has_single_bit(divisor)) return ShiftRight(a, log);
    if (w_.RangeOf(a).non_negative()) {
      const auto factor = static_cast<uint64_t>((__uint128_t{1} << (63 + log)) / divisor + 1);
      return ShiftRight(Do(kMulHighU, a, factor), log - 1);
    }
    // The factor has 65 bits, of which the highest is applied by an addition.
    const auto factor = static_cast<uint64_t>((__uint128_t{1} << (64 + log)) / divisor + 1);
    const Value high = Do(kMulHighU, a, factor);
    return ShiftRight(Do(kAddI, ShiftRight(Do(kSubI, a, high), 1), high), log - 1);
  }

  Value Int(uint64_t bits) { return w_.Constant(kI64, bits); }
  Value Do(ScalarOp op, Value a, Value b) {
    return w_.Apply(op, prim::IsComparison(op) ? kI1 : w_.TypeOf(a), a, b);
  }
  Value Do(ScalarOp op, Value a, uint64_t constant) {
    return Do(op, a, w_.Constant(w_.TypeOf(a), constant));
  }
  Value ShiftRight(Value a, uint64_t amount) { return Do(kShrU, a, amount); }
  Value Select(Value condition, Value a, Value b) {
    return w_.Apply(kSelect, w_.TypeOf(a), condition, a, b);
  }
  Value ToFloat(ElementType type, Value a) { return w_.Apply(kConvertF, type, a); }
  Value Bits(Value a) { return w_.Apply(kBitcast, ElementType::Int(w_.TypeOf(a).bits), a); }
  Value FromBits(Value bits) { return w_.Apply(kBitcast, type_, bits); }

  Writer& w_;
  const ScalarOp op_;
  const ElementType type_;
  const Value a_;
  const Value b_;
  const Value c_;
  const ElementType from_;
};

}  // namespace

Value Expand(Writer& writer, ScalarOp op, ElementType type, Value a, Value b, Value c) {
  return Expander(writer, op, type, a, b, c).Run();
}

Value CleanBits(Writer& writer, Value value) {
  const ElementType integer = ElementType::Int(writer.TypeOf(value).bits);
  return writer.Apply(kExtU, kI64, writer.Apply(kBitcast, integer, value));
}

}  // namespace runir::jit::scalar
