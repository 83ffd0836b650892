// arith and math ops, on scalars and on whole tensors alike. None gives poison.
#pragma once

#include <cstdint>
#include <string_view>

#include "tests/random/writer.h"

namespace runir::random {

// The result has the operands' type.
Value Unary(Writer& w, std::string_view op, const Value& x, const Bounds& bounds = {});
Value Binary(Writer& w, std::string_view op, const Value& a, const Value& b,
             const Bounds& bounds = {});
Value Compare(Writer& w, std::string_view predicate, const Value& a, const Value& b);
Value Select(Writer& w, const Value& condition, const Value& a, const Value& b);

// These take floats or integers.
Value Add(Writer& w, const Value& a, const Value& b);
Value Subtract(Writer& w, const Value& a, const Value& b);
Value Multiply(Writer& w, const Value& a, const Value& b);
// In any of its spellings.
Value Extreme(Writer& w, bool greatest, const Value& a, const Value& b);

// These take floats.
Value Divide(Writer& w, const Value& a, const Value& b);
Value Exp(Writer& w, const Value& x);
Value Gelu(Writer& w, const Value& x);
// At least 0.5.
Value Positive(Writer& w, const Value& x);
// Scales a float down, if it must, to at most this magnitude.
Value Limit(Writer& w, const Value& x, double magnitude);
// Small enough to multiply and sum.
Value Tame(Writer& w, const Value& x);

// An inexact float gives an integer that does not depend on it.
Value Convert(Writer& w, const Value& x, ElementType to);
// An index below `extent`, from an integer or an index.
Value IndexBelow(Writer& w, const Value& x, int64_t extent);

// An i1 that both engines agree on.
Value RandomCondition(Writer& w, const Values& leaves);
// Uses all the leaves, which have one shape, and `size` more ops.
Value RandomExpression(Writer& w, Values leaves, ElementType type, int size);

}  // namespace runir::random
