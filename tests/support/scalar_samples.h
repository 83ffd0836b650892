// Every scalar op on every type, and the elements at which they tend to go wrong.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "runtime/element_bits.h"
#include "runtime/float_format.h"
#include "src/prim/scalar_op.h"

namespace runir::samples {

struct TypedOp {
  prim::ScalarOp op;
  ElementType result;
  ElementType operand;

  int arity() const { return prim::ArityOf(op); }
  ElementType TypeOf(int position) const {
    return op == prim::ScalarOp::kSelect && position == 0 ? kI1 : operand;
  }
  std::string ToString() const {
    return std::string(NameOf(op)) + " " + operand.ToString() + " -> " + result.ToString();
  }
};

inline bool Converts(prim::ScalarOp op, ElementType from, ElementType to) {
  using enum prim::ScalarOp;
  if (op == kBitcast) return from.bits == to.bits;
  if (to.is_float() != (op == kConvertF || op == kSToF || op == kUToF)) return false;
  return op == kTruncI ? to.bits < from.bits : op > kTruncI || to.bits > from.bits;
}

inline std::vector<TypedOp> AllTypedOps() {
  std::vector<ElementType> types;
  for (const FloatFormat& format : kFloatFormats) types.push_back(format.type);
  for (const int bits : {1, 5, 8, 16, 32, 64, 24, 41}) types.push_back(ElementType::Int(bits));
  std::vector<TypedOp> ops;
  for (int number = 0; number < prim::kScalarOpCount; ++number) {
    const auto op = static_cast<prim::ScalarOp>(number);
    for (const ElementType from : types) {
      if (op < prim::ScalarOp::kBitcast && from.is_float() != TakesFloats(op)) continue;
      if (!IsConversion(op)) ops.push_back({op, IsComparison(op) ? kI1 : from, from});
      for (const ElementType to : types) {
        if (IsConversion(op) && Converts(op, from, to)) ops.push_back({op, to, from});
      }
    }
  }
  return ops;
}

inline std::vector<uint64_t> EdgeBits(ElementType type) {
  if (type == kI1) return {0, 1};
  const uint64_t sign = uint64_t{1} << (type.bits - 1);
  std::vector<uint64_t> bits = {0, 1, sign, sign - 1, sign + 1};
  if (type.is_float()) {
    for (const double value : {0.5, 1.0, 2.5, 3.7, 1.00390625, 128.0, 65519.0, 0x1p31, 0x1p63,
                               0x1p64, std::numeric_limits<double>::infinity()}) {
      bits.insert(bits.end(), {DoubleToBits(type, value), DoubleToBits(type, -value)});
    }
    return bits;
  }
  for (const uint64_t value : {uint64_t{1}, uint64_t{2}, uint64_t{7}, uint64_t{10}, uint64_t{64},
                               uint64_t{type.bits}, uint64_t{0x9e3779b97f4a7c15}}) {
    bits.insert(bits.end(), {value & WidthMask(type.bits), -value & WidthMask(type.bits)});
  }
  return bits;
}

// Columns of operands that hold every pair of edge values.
inline std::vector<std::vector<uint64_t>> EdgeOperands(const TypedOp& op) {
  const std::vector<uint64_t> firsts = EdgeBits(op.TypeOf(0));
  const std::vector<uint64_t> others = EdgeBits(op.operand);
  std::vector<std::vector<uint64_t>> columns(3);
  for (size_t i = 0; i < firsts.size(); ++i) {
    for (size_t j = 0; j < (op.arity() > 1 ? others.size() : 1); ++j) {
      columns[0].push_back(firsts[i]);
      columns[1].push_back(others[j]);
      columns[2].push_back(others[(i + 3 * j + 1) % others.size()]);
    }
  }
  return columns;
}

// Any NaN is as good as another.
inline bool SameElement(ElementType type, uint64_t a, uint64_t b) {
  return a == b || (std::isnan(BitsToDouble(type, a)) && std::isnan(BitsToDouble(type, b)));
}

}  // namespace runir::samples
