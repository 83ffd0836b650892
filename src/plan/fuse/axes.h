// Changes to a nest's iteration space, and the arithmetic that relates two nests' spaces.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "src/plan/fuse/graph.h"
#include "src/prim/affine.h"

namespace runir::plan {

using prim::AxisCoordinate;
using Affine = prim::Layout::Affine;
// One function of the new axes for each old axis.
using Coordinates = std::vector<Affine>;

// Moves the nest to a space of `extents`, whose first `parallel_rank` axes are parallel.
void Reindex(Nest& nest, const Dims& extents, int parallel_rank, const Coordinates& coordinates);

// New axis i is old axis order[i]. Axes left out are fixed at 0, and -1 adds one of extent 1.
void ReorderAxes(Nest& nest, std::span<const int> order, int parallel_rank);

// The body of a reduction, as a map over its parallel axes that still reads the accumulators.
Nest EpilogueOf(Nest reduction);

// Sorts axes [begin, end) so that input number `input` moves least along the last of them. Returns
// the order, as ReorderAxes takes it.
std::vector<int> SortAxesByStride(Nest& nest, int input, int begin, int end);

// Drops the axes of a copy, from `first_axis` on, along which it would write one element again.
void DropRepeats(Nest& copy, int first_axis);

// Makes two axes of one, the second with the extent `inner`, which must divide it.
void SplitAxis(Nest& nest, int axis, int64_t inner);

// Keeps `count` points of an axis from `first` on, `period` apart.
void KeepRange(Nest& nest, int axis, int64_t first, int64_t count, int64_t period = 1);
// Keeps all the points of an axis from `first` on, `period` apart.
void KeepEvery(Nest& nest, int axis, int64_t first, int64_t period);

// Adds axes at the end, along which nothing varies. The nest must have no reduction axes yet.
void AppendAxes(Nest& nest, std::span<const int64_t> extents);

// Joins neighbouring axes wherever every access allows it.
void MergeAxes(Nest& nest);

// Drops axes of extent 1, sorts the parallel axes by the first output's strides, and merges.
void Normalize(Nest& nest);

struct StridedAxis {
  int64_t extent;
  int64_t stride;
  int number;  // In the layout that it came from.
};

// The axes of a dense array, outermost first, by which an offset splits into coordinates.
struct DenseAxes {
  std::vector<StridedAxis> axes;
  int rank = 0;  // Of the layout that they came from.
};

// Nothing unless the layout, less its axes of stride 0, visits each of `count` elements once.
std::optional<DenseAxes> DenseAxesOf(const prim::Layout& layout, int64_t count);

// Splits the offset and each stride into digits, one for each of the array's axes. Nothing if the
// digits could carry.
std::optional<Coordinates> CoordinatesIn(const prim::Layout& layout, const DenseAxes& dense);

// Splits the nest's axes until `layout`, one of its own, is affine in the array's coordinates, and
// returns those. This is how a reshape of a transpose becomes plain strides. On failure the nest
// may have been split, which is harmless.
std::optional<Coordinates> Locate(Nest& nest, const prim::Layout& layout, const DenseAxes& dense);

// The parallel axis along which the layout moves least, or -1 if it moves along none.
int InnermostAxis(const prim::Layout& layout, int parallel_rank);

// The offset of each point of `axes`, which are innermost first.
Dims OffsetsAlong(std::span<const StridedAxis> axes, int64_t first = 0);

}  // namespace runir::plan
