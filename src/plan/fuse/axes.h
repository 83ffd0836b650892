// Changes to a node's iteration space, and the arithmetic that relates two nodes' spaces.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "src/plan/fuse/graph.h"

namespace runir::plan {

using Affine = prim::Layout::Affine;
// One function of the new axes for each old axis.
using Coordinates = std::vector<Affine>;

// The coordinate that is simply `axis`.
Affine AxisCoordinate(int axis);

// Moves the node to a space of `extents`, whose first `parallel_rank` axes are parallel.
void Reindex(Node& node, const Dims& extents, int parallel_rank, const Coordinates& coordinates);

// New axis i is old axis order[i]. Axes left out are fixed at 0, and -1 adds one of extent 1.
void ReorderAxes(Node& node, std::span<const int> order, int parallel_rank);

// Sorts axes [begin, end) so that input number `input` moves least along the last of them. Returns
// the order, as ReorderAxes takes it.
std::vector<int> SortAxesByStride(Node& node, int input, int begin, int end);

// Makes two axes of one, the second with the extent `inner`, which must divide it.
void SplitAxis(Node& node, int axis, int64_t inner);

// Adds axes at the end, along which nothing varies.
void AppendAxes(Node& node, std::span<const int64_t> extents);

// Joins neighbouring axes wherever every access allows it.
void MergeAxes(Node& node);

// Drops axes of extent 1, sorts the parallel axes by the first output's strides, and merges.
void Normalize(Node& node);

// The axes of a dense array, outermost first, by which an offset splits into coordinates.
struct Frame {
  struct Axis {
    int64_t extent;
    int64_t stride;
    int number;  // In the layout that the frame was made from.
  };
  std::vector<Axis> axes;
  int rank = 0;  // Of that layout.
};

// Nothing unless the layout, less its axes of stride 0, visits each of `count` elements once.
std::optional<Frame> FrameOf(const prim::Layout& layout, int64_t count);

// Splits the node's axes until `layout`, one of its own, is affine in the frame's coordinates, and
// returns those. This is how a reshape of a transpose folds into an access. On failure the node
// may have been split, which is harmless.
std::optional<Coordinates> Locate(Node& node, const prim::Layout& layout, const Frame& frame);

// Whether no two points that differ on an axis of non-zero stride meet. May miss exotic cases.
bool IsInjective(const prim::Layout& layout);

// The parallel axis along which the layout moves least, or -1 if it moves along none.
int InnermostAxis(const prim::Layout& layout, int parallel_rank);

// The offset of each point of `axes`, which are innermost first.
Dims OffsetsAlong(std::span<const Frame::Axis> axes, int64_t first = 0);

// The number of points, not counting axes of stride 0.
int64_t Footprint(const prim::Layout& layout);

}  // namespace runir::plan
