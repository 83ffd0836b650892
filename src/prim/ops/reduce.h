// Reductions. The reduced axes stay, with extent 1.
#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "src/prim/ops/map.h"

namespace runir::prim {

// An output that starts as `init`, into which a nest over `extents` reduces `axes`.
Output ReducedOutput(const View& init, const Dims& extents, const Dims& axes);

// Combines `axes` of the broadcast inputs, in order, from `init`.
View Reduce(Builder& b, std::span<const View> inputs, const Dims& axes, const Scalar& init,
            absl::FunctionRef<Scalar(const Scalar& so_far, Scalars elements)> step);

// Of `term`, which sees the inputs in the ComputeType of the first, as is the result.
View SumOf(Builder& b, const Views& inputs, const Dims& axes, Element term);
View MeanOf(Builder& b, const Views& inputs, const Dims& axes, Element term);
View Sum(Builder& b, const View& x, const Dims& axes);
View Mean(Builder& b, const View& x, const Dims& axes);
View Greatest(Builder& b, const View& x, const Dims& axes);
View Least(Builder& b, const View& x, const Dims& axes);
View Product(Builder& b, const View& x, const Dims& axes);
// The p-norm of floats, in their ComputeType.
View Norm(Builder& b, const View& x, const Dims& axes, double p);

// The `position` of the element that wins along `axes`. The first does unless a later one `beats`
// the best so far. Elements at negative positions take no part.
View PositionOfBest(Builder& b, const View& x, const View& position, const Dims& axes,
                    absl::FunctionRef<Scalar(const Scalar& element, const Scalar& best)> beats);

// The row-major position within `axes` of the first NaN, or else of the first extreme element.
View PositionOfExtreme(Builder& b, const View& x, const Dims& axes, bool greatest);

}  // namespace runir::prim
