// Sums of products. Each is one contraction over views of its operands, in ComputeType(type).
#pragma once

#include <optional>

#include "src/prim/builder.h"
#include "src/prim/ops/shapes.h"

namespace runir::prim {

// `init`, or zero, plus the sum of lhs * rhs along `axes`, which stay. All broadcast.
View Contract(Builder& b, const View& lhs, const View& rhs, const Dims& axes, ElementType type,
              const std::optional<View>& init = std::nullopt);

// [..., M, K] by [..., K, N]. `init` broadcasts to [..., M, N].
View BatchMatmul(Builder& b, const View& lhs, const View& rhs, ElementType type,
                 const std::optional<View>& init = std::nullopt);

// The same, but as in NumPy either may be a vector. `init` broadcasts to the result.
View Matmul(Builder& b, const View& lhs, const View& rhs, ElementType type,
            std::optional<View> init = std::nullopt);

// Sums over each of `left_axes` together with its partner in `right_axes`. The result has the other
// axes of `lhs`, and then those of `rhs`.
View TensorDot(Builder& b, View lhs, View rhs, const Dims& left_axes, const Dims& right_axes,
               ElementType type);

// Multiplies tensors of one rank from left to right, and sums each axis of `summed` as soon as no
// later factor varies along it. Those axes are dropped, and the result is converted to `type`.
View ContractAll(Builder& b, const Views& factors, const Dims& summed, ElementType type);

// Einstein summation, converted to `type`: `labels` names the axes of each operand, and `result`
// those that stay. A label that an operand repeats takes a diagonal.
View Einsum(Builder& b, Views operands, const std::vector<Dims>& labels, const Dims& result,
            ElementType type);

}  // namespace runir::prim
