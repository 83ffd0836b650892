// Moves values between types, and between their form in registers and their bit patterns.
#pragma once

#include "jit/vector/vec.h"
#include "runir/element_type.h"
#include "src/prim/scalar_op.h"

namespace runir::jit::vec {

constexpr bool IsWide(ElementType type) { return type.bits > 32; }

Value Splat(Builder& builder, ElementType type, uint64_t bits);

// `op` is one of the conversions, with the meaning that prim::Evaluate gives it.
Value Convert(prim::ScalarOp op, const Value& value, ElementType from, ElementType to);

// Between a value and its zero-extended bit pattern.
Value ToBits(const Value& value, ElementType type);
Value FromBits(const Value& bits, ElementType type);

// Fills the lane from an integer of `bits` bits, and the reverse.
Vec ExtendSign(Vec integer, int bits);
Vec Wrap(Vec integer, int bits);

Vec NarrowToF32(const Value& value);
// For integers that fill 32-bit lanes.
Value IntegersToF64(Vec integers, bool is_signed);

}  // namespace runir::jit::vec
