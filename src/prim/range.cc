#include "src/prim/range.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "runtime/element_bits.h"

namespace runir::prim {
namespace {

using enum ScalarOp;
using Wide = __int128_t;

// The bounds of a result before it wraps.
struct Bounds {
  Wide low;
  Wide high;
};

Bounds Spanning(Wide a, Wide b, Wide c, Wide d) {
  return {std::min({a, b, c, d}), std::max({a, b, c, d})};
}

Bounds Product(Range a, Wide low, Wide high) {
  return Spanning(a.low * low, a.low * high, a.high * low, a.high * high);
}

Bounds Truth(bool always, bool never) { return {never ? 0 : -1, always ? -1 : 0}; }

Bounds AsUnsigned(Range a, int bits) {
  const Wide modulus = Wide{1} << bits;
  if (a.non_negative()) return {a.low, a.high};
  return a.high < 0 ? Bounds{a.low + modulus, a.high + modulus} : Bounds{0, modulus - 1};
}

std::optional<Bounds> BoundsOfBitwise(ScalarOp op, Range a, Range b) {
  if (op == kAnd) {
    if (!a.non_negative()) std::swap(a, b);
    if (!a.non_negative()) return std::nullopt;
    return Bounds{0, b.non_negative() ? std::min(a.high, b.high) : a.high};
  }
  if (op == kOr && (a.is(-1) || b.is(-1))) return Bounds{-1, -1};
  if (!a.non_negative() || !b.non_negative()) return std::nullopt;
  return Bounds{0, (Wide{1} << std::bit_width(static_cast<uint64_t>(a.high | b.high))) - 1};
}

// `b` is positive.
Bounds BoundsOfDivision(ScalarOp op, int bits, Range a, Range b) {
  const Bounds x = op == kDivU ? AsUnsigned(a, bits) : Bounds{a.low, a.high};
  if (op == kDivS || op == kDivU) {
    return Spanning(x.low / b.low, x.low / b.high, x.high / b.low, x.high / b.high);
  }
  const int64_t most = b.high - 1;
  if (op == kRemU) return {0, a.non_negative() ? std::min(a.high, most) : most};
  return {std::clamp<int64_t>(a.low, -most, 0), std::clamp<int64_t>(a.high, 0, most)};
}

// `b` is below the width.
Bounds BoundsOfShift(ScalarOp op, int bits, Range a, Range b) {
  if (op == kShl) return Product(a, Wide{1} << b.low, Wide{1} << b.high);
  const Bounds x = op == kShrU ? AsUnsigned(a, bits) : Bounds{a.low, a.high};
  return Spanning(x.low >> b.low, x.low >> b.high, x.high >> b.low, x.high >> b.high);
}

std::optional<Bounds> BoundsOf(ScalarOp op, int bits, Range a, Range b) {
  const Bounds ua = AsUnsigned(a, bits);
  const Bounds ub = AsUnsigned(b, bits);
  // clang-format off
  switch (op) {
    case kAddI: return Bounds{Wide{a.low} + b.low, Wide{a.high} + b.high};
    case kSubI: return Bounds{Wide{a.low} - b.high, Wide{a.high} - b.low};
    case kMulI: return Product(a, b.low, b.high);
    case kDivS: case kDivU: case kRemS: case kRemU:
      if (b.low <= 0) return std::nullopt;
      return BoundsOfDivision(op, bits, a, b);
    case kAnd: case kOr: case kXor: return BoundsOfBitwise(op, a, b);
    case kShl: case kShrS: case kShrU:
      if (!b.IsIndexFor(bits)) return std::nullopt;
      return BoundsOfShift(op, bits, a, b);
    case kMaxS: return Bounds{std::max(a.low, b.low), std::max(a.high, b.high)};
    case kMinS: return Bounds{std::min(a.low, b.low), std::min(a.high, b.high)};
    case kMaxU: return Bounds{std::max(ua.low, ub.low), std::max(ua.high, ub.high)};
    case kMinU: return Bounds{std::min(ua.low, ub.low), std::min(ua.high, ub.high)};
    case kCountLeadingZeros: case kCountTrailingZeros: case kPopCount: return Bounds{0, bits};
    case kEqI: return Truth(a.is_single() && b.is(a.low), a.high < b.low || b.high < a.low);
    case kLtS: return Truth(a.high < b.low, a.low >= b.high);
    case kLtU: return Truth(ua.high < ub.low, ua.low >= ub.high);
    case kExtS: case kTruncI: return Bounds{a.low, a.high};
    case kExtU: return ua;
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace

Range Range::Any(ElementType type) {
  const auto high = static_cast<int64_t>(WidthMask(type.bits) >> 1);
  return {-high - 1, high};
}

Range Range::Exactly(ElementType type, uint64_t bits) {
  const int64_t value = SignExtend(bits, type.bits);
  return {value, value};
}

Range Range::CheckedAgainst(int64_t extent) const {
  const int64_t last = std::max<int64_t>(extent, 1) - 1;
  return {std::clamp<int64_t>(low, 0, last), std::clamp<int64_t>(high, 0, last)};
}

Range Range::Union(Range other) const {
  return {std::min(low, other.low), std::max(high, other.high)};
}

Range RangeOf(ScalarOp op, ElementType result, ElementType operand, const OperandRanges& operands) {
  if (op == kSelect) return operands[1].Union(operands[2]);
  const Range any = Range::Any(result);
  const std::optional<Bounds> bounds = BoundsOf(op, operand.bits, operands[0], operands[1]);
  if (!bounds || bounds->low < any.low || bounds->high > any.high) return any;
  return {static_cast<int64_t>(bounds->low), static_cast<int64_t>(bounds->high)};
}

int UnchangedOperand(ScalarOp op, const OperandRanges& operands) {
  const Range a = operands[0];
  const Range b = operands[1];
  const auto pick = [](bool first, bool second) { return first ? 0 : second ? 1 : -1; };
  // clang-format off
  switch (op) {
    case kAddI: case kOr: case kXor: return pick(b.is(0), a.is(0));
    case kSubI: case kShl: case kShrS: case kShrU: return pick(b.is(0), false);
    case kMulI: return pick(b.is(1), a.is(1));
    case kDivS: case kDivU: return pick(b.is(1), false);
    case kRemS: case kRemU: return pick(a.IsIndexFor(b.low), false);
    case kAnd: return pick(b.is(-1), a.is(-1));
    case kMaxS: return pick(a.low >= b.high, b.low >= a.high);
    case kMinS: return pick(a.high <= b.low, b.high <= a.low);
    case kSelect: return a.is(-1) ? 1 : a.is(0) ? 2 : -1;
    default: return -1;
  }
  // clang-format on
}

}  // namespace runir::prim
