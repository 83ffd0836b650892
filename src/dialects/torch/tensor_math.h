// The tensor operations that torch ops are written in.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "src/dialects/torch/element_math.h"

namespace runir::torch {

using Views = std::vector<View>;
using Element = absl::FunctionRef<Scalar(Scalars elements)>;

// Shapes.

// first, first + 1, ... up to `end`.
Dims Range(int64_t first, int64_t end);
Dims Part(const Dims& dims, int first, int end);
Dims Last(const Dims& dims, int count);
Dims Join(Dims first, const Dims& second);
Dims Replaced(Dims dims, int axis, int64_t extent);
// The product of the extents along `axes`.
int64_t CountAlong(const View& x, const Dims& axes);
// Works out a -1. Nothing unless the shape can then hold exactly `count` elements.
std::optional<Dims> ResolveShape(Dims shape, int64_t count);
// Throws, naming `what`, unless the shapes are equal.
void CheckShape(std::string_view what, const Dims& shape, const Dims& wanted);

// Views.

View Broadcast(const View& x, const Dims& shape);
View Permute(const View& x, const Dims& order);
View Transpose(const View& x, int first, int second);
// Puts the axes `from` at the positions `to`. The others keep their order.
View MoveAxes(const View& x, const Dims& from, const Dims& to);
View Unsqueeze(const View& x, int axis);
// Drops axes of extent 1.
View Squeeze(const View& x, Dims axes);
View AtLeast1d(const View& x);
View Narrow(const View& x, int axis, int64_t start, int64_t size, int64_t step = 1);
View Flip(View x, const Dims& axes);
// Replaces one axis by several, of the same count.
View SplitAxis(const View& x, int axis, const Dims& extents);
// The two axes are replaced by a last one.
View Diagonal(const View& x, int64_t offset, int first, int second);
// A 1-d tensor with axes added, so that it broadcasts along `axis` of a tensor of rank `rank`.
View AlongAxis(View vector, int axis, int rank);
// Merges the axes from `first` up to `end`. These two may copy.
View Merge(Builder& b, const View& x, int first, int end);
View Flatten(Builder& b, const View& x);

// Maps. Their inputs broadcast.

View To(Builder& b, const View& x, ElementType type);
// To its ComputeType, if it is a float.
View Widen(Builder& b, const View& x);
View Full(Builder& b, const Dims& shape, ElementType type, double value);
// 0, 1, ... count - 1, as i64.
View Iota(Builder& b, int64_t count);
// A constant whose element at each row-major position is computed in C++, when it is needed.
View Tabulate(const Dims& shape, ElementType type, std::function<double(int64_t)> element);

// `element` sees the inputs as they are, and its value is converted to `type`.
View MapTo(Builder& b, const Views& inputs, ElementType type, Element element);
// The same, but it sees them in ComputeType(type).
View Compute(Builder& b, const Views& inputs, ElementType type, Element element);
// MapTo over `shape`, where `element` also sees the point's indices.
View MapIndexed(Builder& b, const Dims& shape, Views inputs, ElementType type,
                absl::FunctionRef<Scalar(Scalars elements, Scalars indices)> element);

// Reductions. The reduced axes stay, with extent 1.

// Of `term`, which sees the inputs in the ComputeType of the first, as is the result.
View SumOf(Builder& b, const Views& inputs, const Dims& axes, Element term);
View MeanOf(Builder& b, const Views& inputs, const Dims& axes, Element term);
View Sum(Builder& b, const View& x, const Dims& axes);
View Mean(Builder& b, const View& x, const Dims& axes);
View Greatest(Builder& b, const View& x, const Dims& axes);
View Least(Builder& b, const View& x, const Dims& axes);
// The p-norm of floats, in their ComputeType.
View Norm(Builder& b, const View& x, const Dims& axes, double p);

// The `position` of the element that wins along `axes`. The first does unless a later one `beats`
// the best so far. Elements at negative positions take no part.
View PositionOfBest(Builder& b, const View& x, const View& position, const Dims& axes,
                    absl::FunctionRef<Scalar(const Scalar& element, const Scalar& best)> beats);

// `init`, or zero, plus the sum of lhs * rhs along `axes`, in ComputeType(type). All broadcast.
View Contract(Builder& b, const View& lhs, const View& rhs, const Dims& axes, ElementType type,
              const std::optional<View>& init = std::nullopt);
// [..., M, K] by [..., K, N], in ComputeType(type). `init` broadcasts to [..., M, N].
View BatchMatmul(Builder& b, const View& lhs, const View& rhs, ElementType type,
                 const std::optional<View>& init = std::nullopt);

// Along one axis of floats, in their ComputeType. A guarded row of -inf alone gives zeros.
enum SoftmaxKind { kSoftmax, kGuardedSoftmax, kLogSoftmax };
View Softmax(Builder& b, const View& x, int axis, SoftmaxKind kind);
View LogSumExp(Builder& b, const View& x, const Dims& axes);

}  // namespace runir::torch
