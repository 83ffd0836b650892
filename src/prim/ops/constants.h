// Making tensors from numbers, and reading numbers back.
#pragma once

#include <functional>
#include <vector>

#include "src/prim/builder.h"
#include "src/prim/ops/elements.h"

namespace runir::prim {

View Zeros(Builder& b, ElementType type, Dims shape);
// What memory holds before the program writes it: zeros, unless the run is instrumented.
Scalar UnsetElement(ElementType type, UnsetFill fill);
View Undefined(Builder& b, ElementType type, Dims shape);
View Full(Builder& b, const Dims& shape, ElementType type, double value);
// 0, 1, ... count - 1, as i64.
View Iota(Builder& b, int64_t count);
// A constant whose element at each row-major position is computed in C++, when it is needed.
View Tabulate(const Dims& shape, ElementType type, std::function<double(int64_t)> element);

// A row-major tensor of the given elements, which may be run-time scalars.
View FromElements(Builder& b, ElementType type, const Dims& shape, Scalars elements);

// All the elements, read as by Builder::Read.
std::vector<Scalar> ReadElements(Builder& b, const View& view);

}  // namespace runir::prim
