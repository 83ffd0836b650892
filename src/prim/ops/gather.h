// Reading tensors at indices that are data, and finding such indices. An index out of range is a
// fault.
#pragma once

#include <optional>

#include "src/prim/builder.h"
#include "src/prim/ops/shapes.h"

namespace runir::prim {

// Replaces `axis` by the axes of `index`.
View Take(Builder& b, const View& x, int axis, const View& index);
// Each element of `index`, which has the same rank, stands for its own position but along `axis`.
View GatherElements(Builder& b, const View& x, int axis, const View& index);
// Replaces the ascending `axes` by those of the indices, which have one shape and are put at the
// position `first`. The element at their point p has indices[k][p] along axes[k].
View TakeSlices(Builder& b, const View& x, const Dims& axes, const Views& indices, int first);

enum class PadMode { kReflect, kEdge, kWrap };

// For Take: which element of an axis each element of the padded axis repeats. Negative amounts
// crop. Nothing if the axis is too short.
std::optional<View> PaddedPositions(PadMode mode, int64_t extent, int64_t low, int64_t high);

// For each of `values`, how many elements of a row of `sorted` are below it, or with `right` not
// above it. `sorted` is 1-d, or has the leading axes of `values`.
View SearchSorted(Builder& b, const View& sorted, const View& values, bool right);

// Each i, counts[i] times. Unless `total` is given, the data decide the result's length.
View RepeatIndices(Builder& b, const View& counts, std::optional<int64_t> total = std::nullopt);

// For each axis, the coordinates of the elements that are not zero.
Views NonzeroCoordinates(Builder& b, const View& x);

}  // namespace runir::prim
