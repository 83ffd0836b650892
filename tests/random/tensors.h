// Ops that make tensors and move their elements, and linalg.generic.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/random/writer.h"

namespace runir::random {

Dims Iota(int count);
Dims Permuted(const Dims& list, const Dims& order);

Value Empty(Writer& w, const Type& type);
Value Filled(Writer& w, const Type& type, double value);
Value Transpose(Writer& w, const Value& x, const Dims& order);
Value Reshape(Writer& w, const Value& x, const Dims& shape);
// Another shape with as many elements.
Dims RandomReshaping(Writer& w, const Dims& shape);
// A tensor of this shape, cut from somewhere in `x`.
Value RandomSlice(Writer& w, const Value& x, const Dims& shape);
// `x` with `part` written somewhere in it.
Value RandomInsertion(Writer& w, const Value& part, const Value& x);
Value Pad(Writer& w, const Value& x, const Dims& low, const Dims& high, const Value& padding);
Value Concat(Writer& w, const Values& parts, int axis);
Value Extract(Writer& w, const Value& x, const Values& indices);

// A tame tensor of this type: an earlier one, a fresh one, or some view of either.
Value Operand(Writer& w, const Type& type);

struct Access {
  Value tensor;
  std::vector<std::string> coordinates;  // Over d0, d1 and so on.
};
Access Along(const Value& tensor, const Dims& axes);

// Gets the elements of the inputs, then those of the outputs. The bounds of what it gives become
// those of the results.
using Body = std::function<Values(const Values& elements)>;
// The axes that no output has are reductions.
Values Generic(Writer& w, int rank, const std::vector<Access>& inputs,
               const std::vector<Access>& outputs, const Body& body);
// A new tensor with an element for each point.
Value Map(Writer& w, const Type& type, const std::vector<Access>& inputs,
          const std::function<Value(const Values& elements)>& body);
Value LinalgIndex(Writer& w, int axis);

}  // namespace runir::random
