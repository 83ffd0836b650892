#include "src/plan/fuse/axes.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace runir::plan {
namespace {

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
      const auto term = builder.Apply(ScalarOp::kMulI, kI64, builder.Leaf(Kind::kIndex, kI64, axis),
                                      builder.Constant(kI64, coordinate.coefficients[axis]));
      sum = builder.Apply(ScalarOp::kAddI, kI64, sum, term);
    }
    return sum;
  }));
}

bool CanMergeWithNext(const Node& node, int axis) {
  if (axis + 1 == node.parallel_rank || (axis + 2 == node.rank() && node.is_row())) return false;
  bool mergeable = true;
  ForEachStrided(node, [&](const Access& access) {
    const Dims& strides = access.layout.strides;
    mergeable &= strides[axis] == strides[axis + 1] * node.extents[axis + 1];
  });
  return mergeable && !node.uses_index(axis) && !node.uses_index(axis + 1);
}

// If an axis runs off the end of the frame's axis that it moves along, the extent at which it does.
int64_t WrapExtent(int64_t extent, int64_t stride, const Frame& frame) {
  stride = std::abs(stride);
  for (const Frame::Axis& axis : frame.axes) {
    if (axis.stride > stride) continue;
    const int64_t span = axis.extent * axis.stride;
    const bool wraps = stride * (extent - 1) >= span;
    return wraps && span % stride == 0 ? span / stride : 0;
  }
  return 0;
}

std::optional<Coordinates> CoordinatesIn(const prim::Layout& layout, const Frame& frame) {
  Coordinates coordinates(frame.rank);
  Dims rest = layout.strides;
  int64_t offset = layout.offset;
  for (const Frame::Axis& axis : frame.axes) {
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

// Outermost first, without the axes along which the layout does not move.
std::vector<Frame::Axis> MovingAxes(const prim::Layout& layout) {
  std::vector<Frame::Axis> axes;
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (layout.strides[axis] != 0 && layout.shape[axis] > 1) {
      axes.push_back({layout.shape[axis], layout.strides[axis], axis});
    }
  }
  std::ranges::sort(axes, std::greater(), [](const Frame::Axis& a) { return std::abs(a.stride); });
  return axes;
}

}  // namespace

Affine AxisCoordinate(int axis) {
  Affine coordinate{.coefficients = Dims(axis + 1)};
  coordinate.coefficients[axis] = 1;
  return coordinate;
}

void Reindex(Node& node, const Dims& extents, int parallel_rank, const Coordinates& coordinates) {
  ForEachStrided(node, [&](Access& access) { ReindexLayout(access.layout, extents, coordinates); });
  for (Body* body : node.bodies()) ReindexBody(*body, coordinates);
  node.extents = extents;
  node.parallel_rank = parallel_rank;
}

void ReorderAxes(Node& node, std::span<const int> order, int parallel_rank) {
  Dims extents;
  Coordinates coordinates(node.rank());
  for (const int old : order) {
    if (old >= 0) coordinates[old] = AxisCoordinate(static_cast<int>(extents.size()));
    extents.push_back(old >= 0 ? node.extents[old] : 1);
  }
  Reindex(node, extents, parallel_rank, coordinates);
}

std::vector<int> SortAxesByStride(Node& node, int input, int begin, int end) {
  std::vector<int> order(node.rank());
  std::iota(order.begin(), order.end(), 0);
  const Dims& strides = node.inputs[input].layout.strides;
  std::stable_sort(order.begin() + begin, order.begin() + end,
                   [&](int a, int b) { return std::abs(strides[a]) > std::abs(strides[b]); });
  if (!std::ranges::is_sorted(order)) ReorderAxes(node, order, node.parallel_rank);
  return order;
}

void SplitAxis(Node& node, int axis, int64_t inner) {
  Dims extents = node.extents;
  extents[axis] /= inner;
  extents.insert(extents.begin() + axis + 1, inner);
  Coordinates coordinates;
  for (int old = 0; old < node.rank(); ++old) {
    coordinates.push_back(AxisCoordinate(old < axis ? old : old + 1));
  }
  coordinates[axis].coefficients[axis] = inner;
  Reindex(node, extents, node.parallel_rank + (axis < node.parallel_rank), coordinates);
}

void AppendAxes(Node& node, std::span<const int64_t> extents) {
  node.extents.insert(node.extents.end(), extents.begin(), extents.end());
  ForEachStrided(node, [&](Access& access) {
    access.layout.shape = node.extents;
    access.layout.strides.resize(node.extents.size());
  });
}

void MergeAxes(Node& node) {
  std::vector<int> kept;
  int parallel_rank = 0;
  Dims extents = node.extents;
  for (int axis = 0; axis < node.rank(); ++axis) {
    if (axis + 1 < node.rank() && CanMergeWithNext(node, axis)) {
      extents[axis + 1] *= extents[axis];
    } else {
      kept.push_back(axis);
      parallel_rank += axis < node.parallel_rank;
    }
  }
  if (std::ssize(kept) == node.rank()) return;
  node.extents = std::move(extents);
  ReorderAxes(node, kept, parallel_rank);
}

void Normalize(Node& node) {
  if (node.sequential) return;
  std::vector<int> order;
  int parallel_rank = 0;
  for (int axis = 0; axis < node.rank(); ++axis) {
    if (node.extents[axis] == 1) continue;
    order.push_back(axis);
    parallel_rank += axis < node.parallel_rank;
  }
  if (!node.outputs.empty()) {
    const Dims& strides = node.outputs[0].window.layout.strides;
    std::sort(order.begin(), order.begin() + parallel_rank - node.is_row(),
              [&](int a, int b) { return std::abs(strides[a]) > std::abs(strides[b]); });
  }
  if (std::ssize(order) < node.rank() || !std::ranges::is_sorted(order)) {
    ReorderAxes(node, order, parallel_rank);
  }
  MergeAxes(node);
}

std::optional<Frame> FrameOf(const prim::Layout& layout, int64_t count) {
  if (layout.offset != 0) return std::nullopt;
  Frame frame{MovingAxes(layout), layout.rank()};
  for (const Frame::Axis& axis : frame.axes) {
    if (axis.extent * axis.stride != count) return std::nullopt;
    count = axis.stride;
  }
  if (count != 1) return std::nullopt;
  return frame;
}

std::optional<Coordinates> Locate(Node& node, const prim::Layout& layout, const Frame& frame) {
  for (int axis = 0; axis < node.rank();) {
    const int64_t inner = WrapExtent(node.extents[axis], layout.strides[axis], frame);
    if (inner <= 1) {
      ++axis;
      continue;
    }
    if (node.extents[axis] % inner != 0 || (axis + 1 == node.rank() && node.is_row())) {
      return std::nullopt;
    }
    SplitAxis(node, axis, inner);
  }
  return CoordinatesIn(layout, frame);
}

bool IsInjective(const prim::Layout& layout) {
  const std::vector<Frame::Axis> axes = MovingAxes(layout);
  int64_t reach = 0;
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    if (std::abs(axis->stride) <= reach) return false;
    reach += std::abs(axis->stride) * (axis->extent - 1);
  }
  return true;
}

int InnermostAxis(const prim::Layout& layout, int parallel_rank) {
  int innermost = -1;
  for (const Frame::Axis& axis : MovingAxes(layout)) {
    if (axis.number < parallel_rank) innermost = axis.number;
  }
  return innermost;
}

Dims OffsetsAlong(std::span<const Frame::Axis> axes, int64_t first) {
  Dims offsets = {first};
  for (const Frame::Axis& axis : axes) {
    const int64_t inner = std::ssize(offsets);
    for (int64_t k = inner; k < inner * axis.extent; ++k) {
      offsets.push_back(offsets[k - inner] + axis.stride);
    }
  }
  return offsets;
}

int64_t Footprint(const prim::Layout& layout) {
  int64_t count = 1;
  for (int axis = 0; axis < layout.rank(); ++axis) {
    if (layout.strides[axis] != 0) count *= layout.shape[axis];
  }
  return count;
}

}  // namespace runir::plan
