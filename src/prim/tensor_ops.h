// Tensor operations that several dialects need, built from the builder's primitives.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/prim/builder.h"

namespace runir::prim {

using Scalars = std::span<const Scalar>;

View Zeros(Builder& b, ElementType type, Dims shape);

// An output of `shape` that a nest of the same extents overwrites whole.
Output FreshOutput(Builder& b, ElementType type, const Dims& shape);

// The shape that both broadcast to, by NumPy's rules.
Dims BroadcastShapes(const Dims& a, const Dims& b);

// Elementwise over the broadcast inputs.
View Map(Builder& b, std::span<const View> inputs, ElementType result,
         absl::FunctionRef<Scalar(Scalars elements)> element);

// Each element from its indices. With Builder::Extract, this is any gather.
View Generate(Builder& b, const Dims& shape, ElementType type,
              absl::FunctionRef<Scalar(Scalars indices)> element);

// Reduces `axes` of the broadcast inputs, in order, from `init`. They stay, with extent 1.
View Reduce(Builder& b, std::span<const View> inputs, std::span<const int64_t> axes,
            const Scalar& init,
            absl::FunctionRef<Scalar(const Scalar& so_far, Scalars elements)> step);

// A row-major copy of `into`, with `values` written at `window` plus `shift`. The window addresses
// the row-major result and has the shape of `values`. Move `into` in.
View Update(Builder& b, View into, const Layout& window, const View& values,
            const Scalar& shift = {});

// Negative amounts crop.
View Pad(Builder& b, const View& view, const Dims& low, const Dims& high, const Scalar& padding);

View Concat(Builder& b, std::span<const View> parts, int axis);

// Runs `body` at each point of `extents`, in row-major order, as nested loops. With Extract and
// Insert, this is any scatter.
Values ForEachPoint(Builder& b, const Dims& extents, Values carried,
                    absl::FunctionRef<Values(Scalars indices, Values carried)> body);

// The inclusive scan along `axis`. The first element is kept as it is.
View Scan(Builder& b, const View& view, int axis,
          absl::FunctionRef<Scalar(const Scalar& so_far, const Scalar& element)> step);

// Sorts views of one shape together along `axis`, stably, in O(n log n). `before` gets an element
// of each view from two positions, and says whether the first must strictly precede the second.
std::vector<View> Sort(Builder& b, std::span<const View> views, int axis,
                       absl::FunctionRef<Scalar(Scalars first, Scalars second)> before);

// All the elements, read as by Builder::Read.
std::vector<Scalar> ReadElements(Builder& b, const View& view);

// A row-major tensor of the given elements, which may be run-time scalars.
View FromElements(Builder& b, ElementType type, const Dims& shape, Scalars elements);

// Reinterprets the row-major bits, packed with no padding and lowest first, as another type and
// shape.
View BitcastPacked(Builder& b, const View& view, ElementType to, const Dims& shape);

}  // namespace runir::prim
