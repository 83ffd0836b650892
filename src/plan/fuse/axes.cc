#include "src/plan/fuse/axes.h"
#include "src/prim/body_builder.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

void ReindexLayout(prim::Layout& layout, const Dims& extents, const Coordinates& coordinates) {
  Dims strides(extents.size());
  for (size_t old_axis = 0; old_axis < coordinates.size(); ++old_axis) {
    const int64_t stride = layout.strides[old_axis];
    const Dims& coefficients = coordinates[old_axis].coefficients;
    layout.offset += stride * coordinates[old_axis].constant;
    for (size_t axis = 0; axis < coefficients.size(); ++axis) {
      strides[axis] += stride * coefficients[axis];
    }
  }
  layout.shape = extents;
  layout.strides = std::move(strides);
}

void ReindexBody(Body& body, const Coordinates& coordinates) {
  if (!Contains(body, Kind::kIndex)) return;
  BodyBuilder builder;
  body = builder.Finish(builder.Append(body, [&](const Instruction& instruction) {
    if (instruction.kind != Kind::kIndex) return BodyBuilder::kNone;
    const Affine& coordinate = coordinates[instruction.immediate];
    BodyBuilder::Id sum = builder.Constant(kI64, coordinate.constant);
    for (int axis = 0; axis < std::ssize(coordinate.coefficients); ++axis) {
      const auto term = builder.Apply(ScalarOp::kMulI, builder.Index(axis),
                                      builder.Constant(kI64, coordinate.coefficients[axis]));
      sum = builder.Apply(ScalarOp::kAddI, sum, term);
    }
    return sum;
  }));
}

bool CanMergeWithNext(const Nest& nest, int axis) {
  if (axis + 1 == nest.parallel_rank() || (axis + 2 == nest.rank() && nest.is_row())) return false;
  bool mergeable = true;
  ForEachStrided(nest, [&](const Access& access) {
    const Dims& strides = access.layout.strides;
    mergeable &= strides[axis] == strides[axis + 1] * nest.extents[axis + 1];
  });
  return mergeable && !nest.uses_index(axis) && !nest.uses_index(axis + 1);
}

// If an axis runs off the end of the array's axis that it moves along, the extent at which it does.
int64_t WrapExtent(int64_t extent, int64_t stride, const DenseAxes& dense) {
  stride = std::abs(stride);
  for (const StridedAxis& axis : dense.axes) {
    if (axis.stride > stride) continue;
    const int64_t span = axis.extent * axis.stride;
    const bool wraps = stride * (extent - 1) >= span;
    return wraps && span % stride == 0 ? span / stride : 0;
  }
  return 0;
}

// Outermost first, without the axes along which the layout does not move.
std::vector<StridedAxis> MovingAxes(const prim::Layout& layout) {
  std::vector<StridedAxis> axes;
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (layout.strides[axis] != 0 && layout.shape[axis] > 1) {
      axes.push_back({layout.shape[axis], layout.strides[axis], axis});
    }
  }
  std::ranges::sort(axes, std::greater(), [](const StridedAxis& a) { return std::abs(a.stride); });
  return axes;
}

}  // namespace

void Reindex(Nest& nest, const Dims& extents, int parallel_rank, const Coordinates& coordinates) {
  ForEachStrided(nest, [&](Access& access) { ReindexLayout(access.layout, extents, coordinates); });
  for (Body* body : nest.bodies()) ReindexBody(*body, coordinates);
  nest.extents = extents;
  nest.reduction_rank = nest.rank() - parallel_rank;
}

void ReorderAxes(Nest& nest, std::span<const int> order, int parallel_rank) {
  Dims extents;
  Coordinates coordinates(nest.rank());
  for (const int old : order) {
    if (old >= 0) coordinates[old] = AxisCoordinate(static_cast<int>(extents.size()));
    extents.push_back(old >= 0 ? nest.extents[old] : 1);
  }
  Reindex(nest, extents, parallel_rank, coordinates);
}

Nest EpilogueOf(Nest reduction) {
  reduction.update = {};
  std::vector<int> parallel(reduction.parallel_rank());
  std::iota(parallel.begin(), parallel.end(), 0);
  ReorderAxes(reduction, parallel, reduction.parallel_rank());
  return reduction;
}

std::vector<int> SortAxesByStride(Nest& nest, int input, int begin, int end) {
  std::vector<int> order(nest.rank());
  std::iota(order.begin(), order.end(), 0);
  const Dims& strides = nest.inputs[input].layout.strides;
  std::stable_sort(order.begin() + begin, order.begin() + end,
                   [&](int a, int b) { return std::abs(strides[a]) > std::abs(strides[b]); });
  if (!std::ranges::is_sorted(order)) ReorderAxes(nest, order, nest.parallel_rank());
  return order;
}

void DropRepeats(Nest& copy, int first_axis) {
  std::vector<int> order;
  for (int axis = 0; axis < copy.rank(); ++axis) {
    if (axis < first_axis || copy.outputs[0].window.layout.strides[axis] != 0)
      order.push_back(axis);
  }
  ReorderAxes(copy, order, static_cast<int>(order.size()));
}

void SplitAxis(Nest& nest, int axis, int64_t inner) {
  Dims extents = nest.extents;
  extents[axis] /= inner;
  extents.insert(extents.begin() + axis + 1, inner);
  Coordinates coordinates;
  for (int old = 0; old < nest.rank(); ++old) {
    coordinates.push_back(AxisCoordinate(old < axis ? old : old + 1));
  }
  coordinates[axis].coefficients[axis] = inner;
  Reindex(nest, extents, nest.parallel_rank() + (axis < nest.parallel_rank()), coordinates);
}

void KeepRange(Nest& nest, int axis, int64_t first, int64_t count, int64_t period) {
  Coordinates coordinates;
  for (int other = 0; other < nest.rank(); ++other) coordinates.push_back(AxisCoordinate(other));
  coordinates[axis].coefficients[axis] = period;
  coordinates[axis].constant = first;
  Dims extents = nest.extents;
  extents[axis] = count;
  Reindex(nest, extents, nest.parallel_rank(), coordinates);
}

void KeepEvery(Nest& nest, int axis, int64_t first, int64_t period) {
  KeepRange(nest, axis, first, CeilDiv(nest.extents[axis] - first, period), period);
}

void AppendAxes(Nest& nest, std::span<const int64_t> extents) {
  nest.extents.insert(nest.extents.end(), extents.begin(), extents.end());
  ForEachStrided(nest, [&](Access& access) {
    access.layout.shape = nest.extents;
    access.layout.strides.resize(nest.extents.size());
  });
}

void MergeAxes(Nest& nest) {
  std::vector<int> kept;
  int parallel_rank = 0;
  Dims extents = nest.extents;
  for (int axis = 0; axis < nest.rank(); ++axis) {
    if (axis + 1 < nest.rank() && CanMergeWithNext(nest, axis)) {
      extents[axis + 1] *= extents[axis];
    } else {
      kept.push_back(axis);
      parallel_rank += axis < nest.parallel_rank();
    }
  }
  if (std::ssize(kept) == nest.rank()) return;
  nest.extents = std::move(extents);
  ReorderAxes(nest, kept, parallel_rank);
}

void Normalize(Nest& nest) {
  if (nest.sequential) return;
  std::vector<int> order;
  int parallel_rank = 0;
  for (int axis = 0; axis < nest.rank(); ++axis) {
    if (nest.extents[axis] == 1) continue;
    order.push_back(axis);
    parallel_rank += axis < nest.parallel_rank();
  }
  if (!nest.outputs.empty()) {
    const Dims& strides = nest.outputs[0].window.layout.strides;
    std::sort(order.begin(), order.begin() + parallel_rank - nest.is_row(),
              [&](int a, int b) { return std::abs(strides[a]) > std::abs(strides[b]); });
  }
  if (std::ssize(order) < nest.rank() || !std::ranges::is_sorted(order)) {
    ReorderAxes(nest, order, parallel_rank);
  }
  MergeAxes(nest);
}

std::optional<DenseAxes> DenseAxesOf(const prim::Layout& layout, int64_t count) {
  if (layout.offset != 0) return std::nullopt;
  DenseAxes dense{MovingAxes(layout), layout.rank()};
  for (const StridedAxis& axis : dense.axes) {
    if (axis.extent * axis.stride != count) return std::nullopt;
    count = axis.stride;
  }
  if (count != 1) return std::nullopt;
  return dense;
}

std::optional<Coordinates> CoordinatesIn(const prim::Layout& layout, const DenseAxes& dense) {
  Coordinates coordinates(dense.rank);
  Dims rest = layout.strides;
  int64_t offset = layout.offset;
  for (const StridedAxis& axis : dense.axes) {
    Affine& coordinate = coordinates[axis.number];
    coordinate.constant = offset / axis.stride;
    offset %= axis.stride;
    int64_t lowest = coordinate.constant;
    int64_t highest = coordinate.constant;
    for (int from = 0; from < layout.rank(); ++from) {
      const int64_t coefficient = layout.shape[from] > 1 ? rest[from] / axis.stride : 0;
      rest[from] %= axis.stride;
      coordinate.coefficients.push_back(coefficient);
      (coefficient < 0 ? lowest : highest) += coefficient * (layout.shape[from] - 1);
    }
    if (lowest < 0 || highest >= axis.extent) return std::nullopt;
  }
  return coordinates;
}

// Say that a transpose writes a 3x4 array, y[i][j] = x[j][i], and `nest` reads it as 12 elements,
// y[k]. Then i = k / 4 and j = k % 4, which no strides can express. WrapExtent finds that the axis
// of k runs off the end of j's after 4 steps, so it is split: k = 4 * k0 + k1. Now CoordinatesIn
// gives i = k0 and j = k1, and the nest can read x[k1][k0] itself.
//
// A nest that reads the array as 2x6 fails: its rows wrap after 4 steps, and 4 does not divide 6.
std::optional<Coordinates> Locate(Nest& nest, const prim::Layout& layout, const DenseAxes& dense) {
  for (int axis = 0; axis < nest.rank();) {
    const int64_t inner = WrapExtent(nest.extents[axis], layout.strides[axis], dense);
    if (inner <= 1) {
      ++axis;
      continue;
    }
    if (nest.extents[axis] % inner != 0 || (axis + 1 == nest.rank() && nest.is_row())) {
      return std::nullopt;
    }
    SplitAxis(nest, axis, inner);
  }
  return CoordinatesIn(layout, dense);
}

int InnermostAxis(const prim::Layout& layout, int parallel_rank) {
  int innermost = -1;
  for (const StridedAxis& axis : MovingAxes(layout)) {
    if (axis.number < parallel_rank) innermost = axis.number;
  }
  return innermost;
}

Dims OffsetsAlong(std::span<const StridedAxis> axes, int64_t first) {
  Dims offsets = {first};
  for (const StridedAxis& axis : axes) {
    const int64_t inner = std::ssize(offsets);
    for (int64_t k = inner; k < inner * axis.extent; ++k) {
      offsets.push_back(offsets[k - inner] + axis.stride);
    }
  }
  return offsets;
}

}  // namespace runir::plan
