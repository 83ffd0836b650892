// Elementwise ops. Their inputs broadcast, by NumPy's rules.
#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "src/prim/builder.h"
#include "src/prim/ops/elements.h"
#include "src/prim/ops/shapes.h"

namespace runir::prim {

using Element = absl::FunctionRef<Scalar(Scalars elements)>;

// An output of `shape` that a nest of the same extents overwrites whole.
Output FreshOutput(Builder& b, ElementType type, const Dims& shape);

// The result of a nest whose extents are those of its one output's window.
View BuildOne(Builder& b, Views inputs, Output output,
              absl::FunctionRef<Scalar(const Builder::Point&)> element);

// `element` sees the inputs as they are, and must give a value of `type`.
View Map(Builder& b, std::span<const View> inputs, ElementType type, Element element);
// The same, but its value is converted to `type`.
View MapTo(Builder& b, const Views& inputs, ElementType type, Element element);

// The same, but it sees them in ComputeType(type).
View Compute(Builder& b, const Views& inputs, ElementType type, Element element);
// MapTo over `shape`, where `element` also sees the point's indices.
View MapIndexed(Builder& b, const Dims& shape, const Views& inputs, ElementType type,
                absl::FunctionRef<Scalar(Scalars elements, Scalars indices)> element);

// Each element from its indices. With Builder::Extract, this is any gather.
View Generate(Builder& b, const Dims& shape, ElementType type,
              absl::FunctionRef<Scalar(Scalars indices)> element);

// Converts as Cast does.
View To(Builder& b, const View& x, ElementType type);
// To its ComputeType, if it is a float.
View Widen(Builder& b, const View& x);

// Reinterprets the row-major bits, packed with no padding and lowest first, as another type and
// shape.
View BitcastPacked(Builder& b, const View& view, ElementType to, const Dims& shape);

}  // namespace runir::prim
